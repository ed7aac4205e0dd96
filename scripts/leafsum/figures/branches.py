"""Walks over one tree. Nodes are positions in the forest's arrays."""

from leafsum.model.forest import Forest


def path_to(forest: Forest, tree: int, node_id: int) -> list[int]:
    """From the root down."""
    root = int(forest.offsets[tree])
    path = [root + int(node_id)]
    while path[0] != root:
        path.insert(0, int(forest.parent[path[0]]))
    return path
