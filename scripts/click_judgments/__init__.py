"""Relevance judgments from search and RAG logs."""
