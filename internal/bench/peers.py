"""What a user would write in place of Assay. Each job prints its answer."""
import sys
import time


def with_hits(frame):
    import polars as pl
    top = pl.col("ranked").list.head(10)
    return frame.select("id", hit=top.list.set_intersection("gold").list.len() > 0)


def score_duckdb(path):
    import duckdb
    db = duckdb.connect(config={"autoinstall_known_extensions": False})
    db.execute("set enable_progress_bar = false")
    print(*db.execute(
        "select sum(list_has_any(ranked[1:10], gold)::int), count(distinct id) from read_json(?, format='newline_delimited',"
        " columns={id: 'VARCHAR', category: 'VARCHAR', ranked: 'VARCHAR[]', gold: 'VARCHAR[]'})", [path]).fetchone())


def score_polars(path):
    import polars as pl
    ids = pl.List(pl.String)
    row = pl.Struct({"id": pl.String, "category": pl.String, "ranked": ids, "gold": ids})
    document = pl.read_json(path, schema={"results": pl.List(row)})
    rows = with_hits(document.explode("results", empty_as_null=True).unnest("results"))
    print(rows["hit"].sum(), rows["id"].n_unique())


def compare_numpy(a, b):
    import numpy as np
    import polars as pl
    joined = with_hits(pl.scan_ndjson(a)).join(with_hits(pl.scan_ndjson(b)), on="id").collect()
    gaps = joined["hit"].to_numpy().astype(int) - joined["hit_right"].to_numpy()
    losses, ties, wins = counts = np.bincount(gaps + 1, minlength=3).tolist()
    ways = tail = 1
    for i in range(min(wins, losses)):
        ways = ways * (wins + losses - i) // (i + 1)
        tail += ways
    draws = np.random.default_rng(0).multinomial(len(gaps), np.array(counts) / len(gaps), 10_000)
    interval = np.quantile((draws[:, 2] - draws[:, 0]) / len(gaps), [0.025, 0.975])
    print(wins, losses, min(1, tail / 2 ** (wins + losses - 1)), *interval)


def compare_scipy(a, b):
    import numpy as np
    import pandas as pd
    from scipy import stats

    def hits(path):
        rows = pd.read_json(path, lines=True)
        return pd.Series([int(not set(gold).isdisjoint(ranked[:10])) for ranked, gold in zip(rows.ranked, rows.gold)], rows.id)

    gaps = (hits(a) - hits(b)).to_numpy()
    wins, losses = int((gaps > 0).sum()), int((gaps < 0).sum())
    interval = stats.bootstrap((gaps,), np.mean, n_resamples=10_000, batch=100, method="percentile").confidence_interval
    print(wins, losses, stats.binomtest(wins, wins + losses).pvalue, *interval)


def wrong_answers(path):
    import polars as pl
    pl.scan_ndjson(path).filter(pl.col("correct").not_()).collect().write_csv(sys.stdout.buffer)


def by_system(paths, field):
    """Returns a matrix with a row for each file and a column for each question."""
    import polars as pl
    table = pl.scan_ndjson(list(paths), include_file_paths="system").collect().sort("system", "id")
    return table[field].to_numpy().astype("float32").reshape(len(paths), -1)


def rank_verdicts(*paths):
    """Prints the number of pairs, and of those whose sign test is significant after Holm."""
    import numpy as np
    from scipy.special import bdtr
    right = by_system(paths, "correct")
    beats = (right @ (1 - right).T).astype(int)
    upper = np.triu_indices(len(paths), 1)
    wins, losses = beats[upper], beats.T[upper]
    p = np.sort(2 * bdtr(np.minimum(wins, losses), wins + losses, 0.5))
    adjusted = np.maximum.accumulate(p * (len(p) - np.arange(len(p))))
    print(len(p), np.count_nonzero(adjusted < 0.05))


def rank_graded(*paths):
    """Prints the number of pairs, and of those with p under 0.05. Its 10,000 flips are too few for Holm."""
    import numpy as np
    scores, flips = by_system(paths, "score"), 10_000
    signs = np.random.default_rng(0).choice(np.float32([-1, 1]), (scores.shape[1], flips))
    totals, flipped = scores.sum(axis=1), scores @ signs
    as_large = np.concatenate([
        (np.abs(flipped[i + 1:] - flipped[i]) >= np.abs(totals[i + 1:, None] - totals[i])).sum(axis=1)
        for i in range(len(paths))])
    print(len(as_large), np.count_nonzero((as_large + 1) / (flips + 1) < 0.05))


def resample(method, path):
    """Prints the seconds that SciPy's call alone takes, and then its answer."""
    import numpy as np
    from scipy import stats
    values = np.loadtxt(path)
    start = time.perf_counter()
    if method == "bca":
        answer = stats.bootstrap((values,), np.mean, n_resamples=10_000, batch=100, rng=0).confidence_interval
    else:
        answer = [stats.permutation_test((values,), np.mean, permutation_type="samples", n_resamples=10_000,
                                         batch=1000, vectorized=True, rng=0).pvalue]
    print(time.perf_counter() - start, *answer)


def draw(path):
    import matplotlib
    matplotlib.use("Agg")
    import matplotlib.pyplot as plt
    figure, axes = plt.subplots(figsize=(3.3, 1.6), layout="constrained")
    for i in range(4):
        axes.errorbar([70 + 5 * i], [f"system {i}"], xerr=4, fmt="o")
    axes.set_xlabel("accuracy (%)")
    figure.savefig(path, dpi=300)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
