"""Where a field has come apart, or nearly has, and the least change that would make it one piece.

Each piece that is not firmly joined to the body is either part of it, like a leg with a weak joint, or a ghost of
something that should not be there. Whichever is cheaper decides: a bridge to the body, or removing it.
"""

import numpy as np
from scipy import ndimage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

MARGIN = 0.8  # a logit this far from zero is firmly inside or outside
DEEPEST = -3.5  # no bridge goes through a lower logit: that gap is meant
BRIDGE_PRICE = 3.0  # of raising a voxel's logit by one, where lowering it costs 1


def weak_spots(logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The voxels (n, 3) of a grid of logits that should be firmly inside, and those that should be firmly outside."""
    logits = np.pad(logits, 1, constant_values=DEEPEST)  # so that every voxel of the shape has six neighbours
    inside, outside = np.zeros((2, logits.size), bool)
    values, bridges = logits.ravel(), None
    for level in MARGIN, -MARGIN:
        pieces, count = ndimage.label(logits > level)
        if count < 2:
            continue
        voxels = np.flatnonzero(pieces)
        labels = pieces.take(voxels)
        largest = np.bincount(labels).argmax()
        bridges = bridges or Bridges(logits, voxels[(labels == largest) & (values[voxels] > MARGIN)])
        for piece in (voxels[labels == label] for label in range(1, count + 1) if label != largest):
            price, path = bridges.cheapest(piece)
            if BRIDGE_PRICE * price < (values[piece] + MARGIN).sum():
                inside[path] = True
            elif level < 0:  # what faintly touches the body is left alone: it may be the end of a leg
                outside[piece] = True
    inside &= values < MARGIN
    to_fill, to_clear = (np.argwhere(marks.reshape(logits.shape)) - 1 for marks in (inside, outside & ~inside))
    return to_fill, to_clear


class Bridges:
    """The cheapest way from the body to every voxel, where a voxel costs what its logit lacks of being firm."""

    def __init__(self, logits: np.ndarray, body: np.ndarray) -> None:
        self.voxels = np.flatnonzero(logits > DEEPEST)
        count = len(self.voxels)
        self.node = np.full(logits.size, count, np.int32)  # all other voxels are one node, which leads nowhere
        self.node[self.voxels] = np.arange(count)
        strides = np.array(logits.strides) // logits.itemsize
        neighbors = self.node[self.voxels[:, None] + [*strides, *-strides]].ravel()
        costs = np.append((MARGIN - logits.take(self.voxels)).clip(1e-3), 1)
        starts = (6 * np.arange(count + 2)).clip(max=6 * count)
        graph = csr_array((costs[neighbors], neighbors, starts), (count + 1, count + 1))
        self.prices, self.previous, _ = dijkstra(
            graph, indices=self.node[body], min_only=True, return_predecessors=True
        )

    def cheapest(self, piece: np.ndarray) -> tuple[float, np.ndarray]:
        """The price of a bridge to this piece, which may be infinite, and its voxels."""
        nodes = self.node[piece]
        path = [nodes[self.prices[nodes].argmin()]]
        while self.previous[path[-1]] >= 0:
            path.append(self.previous[path[-1]])
        return self.prices[path[0]], self.voxels[path]
