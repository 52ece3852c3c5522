import pytest
from support import EXAMPLES, example, gains, table_of, texts

from id3desk.engine.data import Dataset
from id3desk.engine.settings import Settings
from id3desk.errors import InputError
from id3desk.files.project import Project, read_project, write_project
from id3desk.files.read import ReadOptions, read_text
from id3desk.table.choices import ColumnChoices, with_choices
from id3desk.table.edits import perform, set_role
from id3desk.table.notices import notices_about
from id3desk.table.operations import delete_columns
from id3desk.table.summary import summarise
from id3desk.table.table import Role
from id3desk.table.weights import from_class_counts, may_weigh, row_weights

EMPLOYEES = (EXAMPLES / "employees.csv").read_text(encoding="utf-8")
BY_CLASS = "A,B,+,-\nT,T,5,0\nF,T,,20\nT,F,20,5\nF,F,0,0\n"


def remedied(table, key, place=0):
    (notice,) = [each for each in notices_about(table) if each.key.startswith(key)]
    return perform(table, notice.remedies[place].edit(table))[0]


def weighted(cells):
    rows = "".join(f"{'pq'[n % 2]},{cell},{'ab'[n > 0]}\n" for n, cell in enumerate(cells))
    return with_choices(table_of(f"x,k,y\n{rows}"), ColumnChoices(weight="k"), False)


def test_counts_are_the_same_as_repeated_rows():
    table = example("employees.csv")
    rows = [",".join(row[:-1]) for row in texts(table) for _copy in range(int(row[-1]))]
    repeated = table_of("\n".join([",".join(table.names[:-1]), *rows]))
    assert gains(table) == pytest.approx(gains(repeated))
    assert summarise(table, 0).counts.tolist() == summarise(repeated, 0).counts.tolist()


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (EMPLOYEES, "weighted"),
        (EMPLOYEES.replace("count", "频数"), "weighted"),
        (EMPLOYEES.replace("count", "人数"), "weights"),
        (EMPLOYEES + EMPLOYEES.splitlines()[1], "weights"),
        (EMPLOYEES.replace(",30\n", ",30.5\n"), None),
        ("season,temp,count\nwet,9.5,120\ndry,21.5,340\nwet,12.5,150\n", "weights"),
        ("sex,height,weight\nm,180,80\nf,165,55\nm,172,70\n", None),
        ("colour,count\nred,12\nblue,30\ngreen,17\n", None),
        ("x,sample_weight,y\n1.5,0.5,a\n2.5,2,b\n3.5,1,a\n", "weighted"),
    ],
)
def test_a_count_is_taken_where_that_is_clear_and_else_offered(text, outcome):
    table = table_of(text)
    keys = [each.key.split()[0] for each in notices_about(table) if each.key.startswith("weight")]
    assert keys == ([outcome] if outcome else [])
    assert (table.weight is not None) == (outcome == "weighted")


def test_the_notices_lead_both_ways():
    table = example("employees.csv")
    for changed in (remedied(table, "weighted"), table_of(EMPLOYEES, target="count")):
        assert (changed.target, changed.weight, changed.is_regression) == (4, None, True)
        assert not [each for each in notices_about(changed) if each.key.startswith("weight")]
    assert remedied(table, "weighted", 1).having(Role.FEATURE) == [0, 1, 2, 4]
    offered = remedied(table_of(EMPLOYEES.replace("count", "n")), "weights")
    assert (offered.target, offered.weight) == (3, 4)


def test_there_is_one_weight_and_it_never_stands_in_for_the_target():
    table = example("employees.csv")
    other = perform(table, set_role(table, [0], Role.WEIGHT))[0]
    assert (other.having(Role.WEIGHT), other.having(Role.IGNORED)) == ([0], [4])
    assert perform(table, delete_columns(table, [3]))[0].target == 2


@pytest.mark.parametrize("bad", ["-1", "many", "1e300"])
def test_a_bad_weight_is_refused_by_its_row(bad):
    with pytest.raises(InputError, match=f"row 3, k is '{bad}'"):
        Dataset.from_table(weighted(["2", "1", bad]))


def test_an_empty_weight_counts_once_and_zero_leaves_the_row_out():
    table = weighted(["2.5", "", "0", "3"])
    training = Dataset.from_table(table).training
    assert (training.rows.tolist(), training.weights.tolist()) == ([0, 1, 3], [2.5, 1, 3])
    (notice,) = [each for each in notices_about(table) if each.key == "unweighted"]
    assert notice.remedies[0].rows.tolist() == [1]


def test_a_weight_that_could_be_two_numbers_gets_a_notice():
    table = weighted(["1.200", "3", "2.500"])
    assert row_weights(remedied(table, "comma")).tolist() == [1200, 3, 2500]


def test_arff_weights_in_braces():
    head = "@relation r\n@attribute x {p,q,'{3}'}\n@attribute y {a}\n@data\n"
    table = table_of(head + "p,a,{2}\nq,a\n{0 q}, {0.5} % sparse\n'{3}',a\n")
    assert (table.target, row_weights(table).tolist()) == (1, [2, 1, 0.5, 1])
    assert table_of(head + "{0 q}\n'{3}',a\n").weight is None


def test_counts_by_class_become_rows_in_one_step():
    table = table_of(BY_CLASS)
    turned, back = perform(table, from_class_counts(table, [2, 3]))
    assert list(map("".join, texts(turned))) == ["TT+5", "FT-20", "TF+20", "TF-5"]
    data = Dataset.from_table(turned)
    assert (data.names, data.classes, data.training.weight) == (["A", "B"], ("+", "-"), 50)
    assert texts(remedied(table, "class counts")) == texts(turned)
    undone = back.apply(turned)[0]
    assert texts(undone) == texts(table)
    assert [c.heading for c in undone.columns] == [c.heading for c in table.columns]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [([2], "two or more"), ([2, 2], "two or more"), ([1, 2], "row 1, B"), ([0, 1, 2, 3], "Every")],
)
def test_columns_that_are_no_counts_are_refused(columns, cause):
    with pytest.raises(InputError, match=cause):
        from_class_counts(table_of(BY_CLASS), columns)


def test_a_count_of_no_is_not_an_identifier():
    reading = read_text(BY_CLASS.replace("+,-", "Yes,No"), ReadOptions())
    assert not reading.notices
    assert Dataset.from_table(remedied(reading.table, "class counts")).classes == ("Yes", "No")


def test_a_project_keeps_weights_kinds_and_orders(tmp_path):
    choices = ColumnChoices(ordinal=["age"], order={"status": ["junior"]})
    table = with_choices(example("employees.csv"), choices, False)
    write_project(Project(table, Settings()), tmp_path / "p.id3")
    back = read_project((tmp_path / "p.id3").read_bytes()).table
    assert [c.heading for c in back.columns] == [c.heading for c in table.columns]
    data = Dataset.from_table(back)
    assert (data.training.weight, data.classes[0], data.features[1].ordinal) == (
        165,
        "junior",
        True,
    )


@pytest.mark.parametrize(
    "heads",
    ["C1,C2", "ncases,ncontrols", "No. of C1 Examples,No. of C2 Examples", "正例个数,反例个数"],
)
def test_columns_headed_as_counts_of_classes_are_offered(heads):
    table = table_of(BY_CLASS.replace("+,-", heads))
    assert Dataset.from_table(remedied(table, "class counts")).classes == tuple(heads.split(","))


def test_three_classes_may_be_counted_but_only_in_a_tally():
    tally = "A,B,C1,C2,C3\nT,T,5,0,1\nF,T,0,20,2\nT,F,20,5,3\n"
    assert Dataset.from_table(remedied(table_of(tally), "class counts")).training.weight == 56
    repeated = table_of(tally + "T,T,1,1,1\n")
    assert "class counts" not in [notice.key for notice in notices_about(repeated)]


def test_a_passengers_class_is_not_offered_in_place_of_survived():
    text = "Class,Sex,Survived,Freq\n1st,M,No,118\n1st,F,Yes,140\n2nd,M,No,154\n2nd,F,Yes,80\n"
    for table, offered in ((text, False), (text.replace("1st", "a").replace("2nd", "b"), True)):
        assert ("target Class" in [each.key for each in notices_about(table_of(table))]) == offered


def test_shares_are_offered_as_weights_if_the_rows_add_up_to_one():
    def is_offered(*shares):
        rows = "".join(f"{n}.5,{share},{'ab'[n % 2]}\n" for n, share in enumerate(shares))
        return may_weigh(table_of(f"x,w,y\n{rows}"), 1)

    assert is_offered(0.1, 0.1, 0.4, 0.4)
    assert not is_offered(0.3, 0.3, 0.7, 0.7)
