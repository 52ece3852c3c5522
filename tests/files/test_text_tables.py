import random
import unicodedata

import pytest
from support import EXAMPLES, TENNIS, TENNIS_GAINS, TENNIS_ROWS, gains, table_of, texts

from id3desk.errors import InputError
from id3desk.files import delimited
from id3desk.files.read import ReadOptions, read_bytes, read_text

HEAD, BODY = TENNIS_ROWS[0], TENNIS_ROWS[1:]


def joined(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def beside(extra):
    return joined([*row, *extra.get(number, [""])] for number, row in enumerate(TENNIS_ROWS))


SAME = {
    **{
        f"separator {s!r}": joined(TENNIS_ROWS, s)
        for s in (";", "\t", " ", "，", "；", "|", ", ", "   ", "\u3000")
    },
    **{
        f"line end {e!r}": joined(TENNIS_ROWS, end=e)
        for e in ("\r\n", "\r", "\r\r\n", "\n\n", ",\n", "  \n")
    },
    "both commas": TENNIS.replace(",High", "，High"),
    "aligned": joined([[cell.ljust(14) for cell in row] for row in TENNIS_ROWS], "").replace(
        "Rain    ", "Wet day "
    ),
    "quoted": joined([[f'"{cell}"' for cell in row] for row in TENNIS_ROWS]).replace(
        "Hot", "Hot, dry"
    ),
    "quoted with spaces": joined([[f'"{c}"' for c in row] for row in TENNIS_ROWS], " ").replace(
        "Hot", "Very hot"
    ),
    **{
        f"single quotes and {s!r}": joined([[f"'{c}'" for c in row] for row in TENNIS_ROWS], s)
        .replace("Hot", "Hot, dry")
        .replace("Mild", "It\\'s mild")
        for s in (",", ", ", " ", "\t", "，")
    },
    "single quotes as Weka writes them": TENNIS.replace("Hot", "'Very hot'"),
    **{
        f"{first!r} after the number, then {s!r}": joined([HEAD], s)
        + "".join(row[0] + first + joined([row[1:]], s) for row in BODY)
        for first, s in ((" \t", " "), ("\t", ","), (",", " "), (" ", ","))
    },
    **{
        f"{lines} lines with {one!r}, then {other!r}": joined(TENNIS_ROWS[:lines], one)
        + joined(TENNIS_ROWS[lines:], other)
        for one, other in (",\t", " \t", "\t ", ";,", ", ", " ,")
        for lines in (1, 2, 8, 14)
    },
    "one space among tabs": joined(TENNIS_ROWS, "\t").replace("D5\tRain\t", "D5\tRain "),
    "one semicolon among commas": TENNIS.replace("D5,Rain,", "D5,Rain;"),
    "notes of six words": f"The table from our second lab\n{TENNIS}It is from the lab sheet",
    "sep line": "sep=;\n" + joined(TENNIS_ROWS, ";"),
    "title": "Weather, 2024\n\n" + TENNIS,
    "padded title": "Weather,,,,,\nMade on,2024-01-05,,,,\n" + TENNIS,
    "long title with spaces": "The weather table from our lab\n" + joined(TENNIS_ROWS, "\t"),
    "group row": ",Weather,Weather,Weather,Weather,Result\n" + TENNIS,
    "merged heading": "Day,Weather,,,,PlayTennis\n,Outlook,Temperature,Humidity,Wind,\n"
    + joined(BODY),
    "second heading": joined([HEAD, ["日", "天气", "温度", "湿度", "风", "打球"], *BODY]),
    "totals": TENNIS + "Total,14,14,14,14,9\n",
    "totals after a gap": TENNIS + "\n合计,,,,,14\n",
    "footnote": TENNIS + "Source: the lab sheet\n",
    "end line": joined(TENNIS_ROWS, " ") + "end\n",
    "gaps": joined([HEAD, [], *BODY[:3], [""] * 6, *BODY[3:9], [], [], *BODY[9:]]),
    "note in a gap": joined([HEAD, *BODY[:7], [], ["second week"], [], *BODY[7:]]),
    "repeated header": joined([HEAD, *BODY[:7], HEAD, *BODY[7:]]),
    "empty columns": joined(["", *row[:3], "", *row[3:]] for row in TENNIS_ROWS),
    "note beside": beside({3: ["check this"]}),
    "sums beside": beside({0: ["", "Gain"], 1: ["", "0.247"], 2: ["", "0.029"]}),
    "second table beside": beside({n: ["", *row] for n, row in enumerate(TENNIS_ROWS[:10])}),
    "scratch below": TENNIS + "\n,Yes,No\nSunny,2,3,0.971\nRain,3,2,0.971\n",
    "subset below": TENNIS
    + "\nOutlook = Sunny\n"
    + joined([HEAD, *BODY[:2], *BODY[7:9], BODY[10]]),
    "spellings": TENNIS.replace("D2,Sunny", "D2, SUNNY\u00a0").replace("D8,Sunny", "D8,Ｓｕｎｎｙ"),
    "unicode forms": TENNIS.replace("Mild", "Douceé").replace(
        "Douceé", unicodedata.normalize("NFD", "Douceé"), 2
    ),
    "index column": joined(
        [str(n - 1) if n else "", *row[1:]] for n, row in enumerate(TENNIS_ROWS)
    ),
    "markdown": "Here:\n"
    + joined([["", *r, ""] for r in [HEAD, [":--"] * 6, *BODY]], " | ")
    + "\nDone.",
    "fenced": f"```csv\n{TENNIS}```\n",
    "list": "dataSet = " + repr(TENNIS_ROWS).replace("],", "],  # a day\n") + "\nlabels = ['a']",
}


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize("small", [delimited.SMALL, 0], ids=["csv", "pandas"])
def test_the_same_table_however_it_was_saved(name, small, monkeypatch):
    monkeypatch.setattr(delimited, "SMALL", small)
    table = table_of(SAME[name])
    assert (table.rows, table.names[1:], gains(table)) == (14, HEAD[1:], TENNIS_GAINS)


@pytest.mark.parametrize("small", [delimited.SMALL, 0], ids=["csv", "pandas"])
@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('"a","y"\n"NA",NA\nNA,1e-05\n', [["NA", ""], ["", "1e-05"]]),
        ('"a" "y"\nNA "p"\n"q" TRUE\n', [["", "p"], ["q", "TRUE"]]),
        ('"a","y"\nNA,p\nEU,q\n', [["NA", "p"], ["EU", "q"]]),
        ("a,y\n'90s,the 'best' one\n'80s,'x'\n", [["'90s", "the 'best' one"], ["'80s", "'x'"]]),
        ("a,y\n'it's','p'\n'o''k',\"'q'\"\n", [["it's", "p"], ["o'k", "'q'"]]),
        ("a\tb\ty\np, q\tr\t\np\tq\tr\n", [["p, q", "r", ""], ["p", "q", "r"]]),
        (f'a,y\n"{"x, " * 50_000}",p\n', [["x, " * 50_000, "p"]]),
    ],
    ids=range(7),
)
def test_what_quotes_and_separators_leave_in_a_cell(text, rows, small, monkeypatch):
    monkeypatch.setattr(delimited, "SMALL", small)
    columns = delimited.parse_delimited(text).columns
    assert [[cells[n + 1] for cells in columns] for n in range(len(rows))] == rows


def test_a_late_line_with_another_separator_is_a_row():
    table = table_of("a,b,y\n" + "p,1,no\nq,2,yes\n" * 6000 + "p\t3\tyes\nq 4 no\n")
    assert texts(table)[-2:] == [["p", "3", "yes"], ["q", "4", "no"]]


def test_dashes_below_the_second_line_are_not_markdown():
    text = joined([*TENNIS_ROWS[:5], ["-"] * 6, *TENNIS_ROWS[5:]], "|")
    table = table_of(text)
    assert (table.names, texts(table)[0], texts(table)[-1]) == (HEAD, BODY[0], BODY[-1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_in_its_usual_encodings_and_folders(encoding, tmp_path, run):
    text = (EXAMPLES / "loan.csv").read_text(encoding="utf-8")
    (path := tmp_path / "实验 一").mkdir()
    (path := path / "贷款.xls").write_bytes(text.encode(encoding))
    _, out, err = run("gains", path)
    assert "有自己的房子" in out
    assert ("read as GB18030" in err) == (encoding == "gbk")


def test_an_encoding_can_be_named():
    data = "天氣,打球\n晴,是\n陰,否\n".encode("big5")
    assert read_bytes(data, ReadOptions(encoding="big5")).table.names == ["天氣", "打球"]


def test_a_list_with_curly_quotes_from_a_web_page():
    table = table_of("[[‘长’, ‘粗’, ‘男’],[‘短’, ‘粗’, ‘男’]，\n[’短’，“细”，'女'], ...]")
    assert texts(table) == [["长", "粗", "男"], ["短", "粗", "男"], ["短", "细", "女"]]
    assert texts(table_of("[[1, 1, 'no way'], [1, None, 'it\\'s']]"))[1] == ["1", "", "it's"]


@pytest.mark.parametrize(
    ("text", "has_header"),
    [
        (joined(row[1:] for row in BODY), False),
        ("3,104,love\n2,100,love\n101,10,action\n99,5,action\n", False),
        ("Rain,Wind,Play\nRain,low,no\nSun,low,yes\nSun,high,yes\nRain,high,no\n", True),
        ("2019,2020,class\n1.5,2.5,a\n1.1,2.0,b\n0.5,3.5,a\n0.7,3.1,b\n", True),
        ("0,1,2,3\n" + joined(row[2:] for row in BODY), True),
    ],
)
def test_the_first_row_is_a_header_unless_it_looks_like_data(text, has_header):
    reading = read_text(text, ReadOptions())
    assert (reading.has_header, reading.table.rows) == (has_header, text.count("\n") - has_header)
    assert read_text(text, ReadOptions(header=not has_header)).has_header != has_header


SMALL_TABLE = "Sunny,Hot,No/Rain,Hot,Yes/Rain,Mild,Yes/Sunny,Mild,No/Rain,Hot,No/Sunny,Hot,No"


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("A\t\tB\tY/Sunny\t\tHot\tNo/Overcast\tHot\tYes/Rain\t\tMild\tYes", "ABY", 3),
        (f"A,B,Y/Fog,Icy,Maybe/{SMALL_TABLE}", "ABY", 7),
        ("A,Y/Sunny,Yes/Overcast,Yes//Rain,No/Sunny,Yes", "AY", 4),
        (f"A,B,Y/{SMALL_TABLE}//Snow,Icy,No/Rain,Hot,No", "ABY", 8),
        (f"A,B,Y/{SMALL_TABLE}//A,B,Y/Rain,Hot,Yes/Rain,Mild,Yes", "ABY", 6),
        (f"A,B,Y/{SMALL_TABLE}/注：数据来自课本,第3章", "ABY", 6),
        (f"A,B,Y/d,d,d/,,class/{SMALL_TABLE}", "ABY", 6),
        (f"Play tennis data/A B Y/{SMALL_TABLE.replace(',', ' ')}", "ABY", 6),
        ("Name: Li,,No: 1//A,B,Y/p,q,1/p,r,2/s,q,1/s,r,2", "ABY", 4),
        ("A,B,Y/0,0,0/0,1,1/1,0,1/1,1,0/1,1,1//Gain,0.08,0.08/Entropy,0.918,", "ABY", 5),
        ("A,Y/1,N/2,N/3,Y/4,Y/5,Y", "AY", 5),
        ("A,B,Y/Good,700,0/Bad,500,1/Good,720,0/Bad,480,1/Average,600,1", "ABY", 5),
        ("A Y/1 p no/2 q yes/3 p no/4 q yes", ["Column 1", "A", "Y"], 4),
    ],
)
def test_small_tables(text, names, rows):
    table = table_of(text.replace("/", "\n"))
    assert (table.names, table.rows) == (list(names), rows)


def test_an_index_and_a_column_of_remarks_are_not_used():
    table = table_of(",a,y,备注\n12,p,1,\n3,q,2,\n7,p,1,再查\n5,q,2,\n")
    assert [column.heading.role for column in table.columns] == [
        "ignored",
        "feature",
        "target",
        "ignored",
    ]


def test_empty_and_repeated_headings_get_names():
    assert table_of("a,,a,y\n" + "p,q,r,s\n" * 3).names == ["a", "Column 2", "a (2)", "y"]


def test_what_is_set_aside_is_named_and_can_be_kept():
    text = "Weather\n" + beside({3: ["", "note"]}) + "Total,14,14,14,14,9\n"
    (notice,) = read_text(text, ReadOptions()).notices
    assert (
        notice.say()
        == "Set aside as titles, totals or notes: row 1, row 17. Set aside as notes: column 8."
    )
    whole = table_of(text, **notice.remedies[0].options)
    assert (whole.rows, len(whole.columns)) == (16, 7)


def test_rare_and_sparse_rows_are_data():
    rows = [
        "Fog,Icy,?,Gale,No",
        *joined(row[1:] for row in BODY).split(),
        "Average,Mild,High,Weak,No",
        ",,,Weak,",
    ]
    assert table_of("\n".join([",".join(HEAD[1:]), *rows])).rows == 17


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TENNIS.replace("D3,Overcast", "D3,Over,cast"), "Row 4 has more"),
        (joined(TENNIS_ROWS, " ").replace("D3 Overcast", "D3"), "Row 4 has fewer"),
        (TENNIS.replace("Day,", ""), "5 names"),
        (TENNIS.replace("D3,", 'D3,"'), "quotation mark"),
        (TENNIS.replace("D3,", 'D3,"').replace("D9,", 'D9,"'), "quotation mark"),
        ("[['a', 'b'], ['c']]", "Row 2 of the list"),
        ("<html><table>", "web page"),
        (" \n\n", "nothing"),
    ],
)
@pytest.mark.parametrize("small", [delimited.SMALL, 0], ids=["csv", "pandas"])
def test_what_is_ambiguous_names_its_cause(text, cause, small, monkeypatch):
    monkeypatch.setattr(delimited, "SMALL", small)
    with pytest.raises(InputError, match=cause):
        table_of(text)


def test_a_large_file_keeps_its_text_and_names_a_late_long_line():
    text = "a,b,y\n" + "007,TRUE,1.50\n8,false,NA\n" * 60_000
    assert len(text) > delimited.SMALL
    assert texts(table_of(text))[-2:] == [["007", "TRUE", "1.50"], ["8", "false", "NA"]]
    with pytest.raises(InputError, match="Row 120002 has more"):
        table_of(text + "1,2,3,4\n")


ARFF = """% a comment
@RELATION demo
@attribute 'size class' {1, 2, 3, 4, 5, 6, 7, 8}
@attribute count real
@attribute y {'a,b', "it's"}
@data
1, 1, 'a,b' % a remark
2,?,"it's"
{0 8, 2 'it\\'s'}
"""


def test_arff_declarations_decide_kinds():
    table = table_of(ARFF)
    assert texts(table) == [["1", "1", "a,b"], ["2", "?", "it's"], ["8", "0", "it's"]]
    assert [(c.name, c.heading.kind) for c in table.columns[:2]] == [
        ("size class", "category"),
        ("count", "number"),
    ]
    with pytest.raises(InputError, match="Line 10 has 2 values"):
        table_of(ARFF + "1,2\n")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_long_text_is_split_as_short_text_is(monkeypatch, ending):
    rng = random.Random(ending)
    usual = ["a", "", "TRUE", "007", "晴天", "1234567", "12345678", "0.123456789012"]
    rare = ['"x,\ny"', "5'10\"", "long " * 3, "很长" * 30, '"say ""hi"""']
    rows = [
        [
            rng.choice(rare if n > 20 and rng.random() < 0.03 else usual[: c * 2 + 2])
            for c in range(4)
        ]
        for n in range(600)
    ]
    text = ending.join(["a long name,b,c,d", *map(",".join, rows)]) + ending
    short = delimited.parse_delimited(text)
    monkeypatch.setattr(delimited, "SMALL", 0)
    monkeypatch.setattr(delimited, "_SAMPLE", 200)
    monkeypatch.setattr("id3desk.files.long_text._PIECE", 300)
    long = delimited.parse_delimited(text)
    for ours, theirs in zip(long.columns, short.columns, strict=True):
        assert ours.texts().tolist() == theirs.texts().tolist()[: len(ours)]
        assert len(ours) >= 601
    rows = ["x,y", *["a,b", "c,d"] * 250, "a,b,{}", *["a,b"] * 9]
    assert read_text(ending.join(rows).format(""), ReadOptions()).table.rows == 510
    with pytest.raises(InputError, match="Row 502 has more"):
        read_text(ending.join(rows).format("d"), ReadOptions())
