"""Translation experiments: did the curation help?"""
