"""Walks over one tree. Nodes are positions in the forest's arrays."""

from leafsum.model.forest import Forest


def children(forest: Forest, node: int) -> list[int]:
    return [int(forest.left[node]), int(forest.right[node])] if forest.left[node] >= 0 else []


def levels(forest: Forest, top: int) -> list[list[int]]:
    """The nodes at and below `top`, level by level, each from left to right."""
    found = [[int(top)]]
    while below := [child for node in found[-1] for child in children(forest, node)]:
        found.append(below)
    return found


def path_to(forest: Forest, tree: int, node_id: int) -> list[int]:
    """From the root down."""
    root = int(forest.offsets[tree])
    path = [root + int(node_id)]
    while path[0] != root:
        path.insert(0, int(forest.parent[path[0]]))
    return path
