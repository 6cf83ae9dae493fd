"""Plots a measure over a swept setting, with its spread across seeds.

    python3 plot_sweep.py RUNS.jsonl SETTING MEASURE PICTURE.png
"""
import json
import sys

import pandas as pd

path, setting, measure, picture = sys.argv[1:]
with open(path, encoding="utf-8") as lines:
    runs = pd.json_normalize([json.loads(line) for line in lines])

table = runs.groupby(f"settings.{setting}")[f"groups.{measure}"].agg(["mean", "std", "count"])
print(table.to_string())
axes = table["mean"].plot(yerr=table["std"], marker="o", capsize=3)
axes.set(xlabel=setting, ylabel=measure)
axes.figure.savefig(picture, dpi=120, bbox_inches="tight")
