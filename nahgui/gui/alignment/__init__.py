"""The Alignment workspace: the editor with its queue, the map, and the methods."""
