"""Times SciPy, scikit-learn and Surprise in memory, on what kernels.cpp left in the current folder. Prints JSON."""

import json
import sys
import time

import numpy as np


def timed(work, runs):
    """The median time, and the last result."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return float(np.median(times)), result


def left_behind(name):
    return np.fromfile(name, np.float32, offset=8).reshape(np.fromfile(name, np.int32, 2))


def llae(settings):
    from scipy.linalg import solve_sylvester

    settings = json.loads(settings)
    weight, beta, rank = settings["lambda"], settings["beta"], settings["rank"]
    s, x, xc = (left_behind(name).T.astype(float) for name in ("s", "x", "xc"))

    def algorithm_1():
        ss, b, c = s @ s.T, weight * xc @ xc.T, s @ x.T + weight * s @ xc.T
        leading = np.zeros((len(s), 0))
        for _ in range(settings["passes"]):
            w = solve_sylvester(ss + beta * (np.eye(len(s)) - leading @ leading.T), b, c)
            leading = np.linalg.svd(w, full_matrices=False)[0][:, :rank]
        return w

    def objective(w):
        tail = np.linalg.svd(w, compute_uv=False)[rank:]
        return np.sum((x - w.T @ s) ** 2) + weight * np.sum((w @ xc - s) ** 2) + beta * np.sum(tail**2)

    seconds, theirs = timed(algorithm_1, 1)
    ours = left_behind("w").astype(float)
    difference = np.linalg.norm(ours - theirs) / np.linalg.norm(theirs)
    return {"seconds": seconds, "ours": objective(ours), "theirs": objective(theirs), "difference": difference}


def kmeans():
    from sklearn.cluster import KMeans

    points = left_behind("points")

    def inertia(labels):
        return float(sum(np.sum((points[labels == c] - points[labels == c].mean(0)) ** 2) for c in set(labels)))

    trials = [timed(lambda: KMeans(30, n_init=10, algorithm=a, random_state=1).fit_predict(points), 3) for a in ("lloyd", "elkan")]
    seconds, labels = min(trials, key=lambda trial: trial[0])
    return {"seconds": seconds, "ours": inertia(left_behind("kmeans").ravel()), "theirs": inertia(labels)}


def spectral(solver):
    from sklearn.cluster import SpectralClustering
    from sklearn.neighbors import kneighbors_graph

    points = left_behind("points")
    graph = kneighbors_graph(points, 15)
    graph = graph + graph.T

    def normalised_cut(labels):
        return sum(graph[labels == c][:, labels != c].sum() / graph[labels == c].sum() for c in set(labels))

    # scikit-learn counts each point among its own neighbours.
    model = SpectralClustering(30, affinity="nearest_neighbors", n_neighbors=16, eigen_solver=solver, n_jobs=-1, random_state=1)
    seconds, labels = timed(lambda: model.fit_predict(points), 1 if solver == "arpack" else 3)
    return {"seconds": seconds, "ours": normalised_cut(left_behind("spectral").ravel()), "theirs": normalised_cut(labels)}


def surprise(path):
    from surprise import SVD, Dataset, Reader

    ratings = Dataset.load_from_file(path, Reader(sep=",", skip_lines=1)).build_full_trainset()
    return {"seconds": timed(lambda: SVD(random_state=1).fit(ratings), 1)[0]}


if __name__ == "__main__":
    job = {"llae": llae, "kmeans": kmeans, "spectral": spectral, "surprise": surprise}[sys.argv[1]]
    print(json.dumps(job(*sys.argv[2:])))
