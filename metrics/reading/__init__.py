"""Readers that turn typed, pasted and uploaded input into checked values, or raise InputError.

A table such as a CSV file is read in three steps. `tables.read_table` turns it into a `Sheet` of
named columns. `Sheet.assign`, in sheet.py, gives those columns their roles, such as actual and
predicted labels, using the column names listed in columns.py. A reader for one kind of data, such
as `predictions.read_labels`, then checks the cells of those columns.
"""
