"""Orange opening a table (`open FILE`), or drawing its full tree (`draw FILE`), for `speed.py`.

Only the tree viewer is started, not Orange's canvas, which would take longer.
"""

import os
import sys
import time

import Orange

task, path = sys.argv[1:]
start = time.perf_counter()
table = Orange.data.Table(path)
if task == "open":
    print([time.perf_counter() - start], flush=True)
else:
    from AnyQt.QtWidgets import QApplication
    from Orange.widgets.visualize.owtreeviewer import OWTreeGraph

    *features, target = table.domain.variables
    table = table.transform(Orange.data.Domain(features, target))
    learner = Orange.classification.TreeLearner(
        binarize=False, min_samples_leaf=1, min_samples_split=2, sufficient_majority=1
    )
    app = QApplication([])
    viewer = OWTreeGraph()
    viewer.show()
    viewer.ctree(learner(table))
    app.processEvents()
    viewer.grab()
os._exit(0)
