"""Translation experiments: did the curation help?

`data.choose` names a results table, `runs` fills it, and `results` reads and exports it.
"""
