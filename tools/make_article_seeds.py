"""Remake data/article-seeds.csv: the article's run, repeated for the seeds 0 to 999."""

import csv

from tqdm import trange

from pokerlib import article, kuhn
from pokerlib._files import DATA

if __name__ == "__main__":
    rows = [article.run(kuhn.Learner(seed))[-1] for seed in trange(1000)]
    with (DATA / "article-seeds.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["seed", *article.Row._fields])
        for seed, (iterations, *figures) in enumerate(rows):
            writer.writerow([seed, iterations, *(f"{figure:.6f}" for figure in figures)])
