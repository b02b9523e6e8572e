"""Translation experiments: did the curation help?

`data.choose` names a results table, `runs` and `scoring` fill it, `records` keeps its rows, and
`results` reads and exports it.
"""
