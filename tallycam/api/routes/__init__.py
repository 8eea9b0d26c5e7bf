"""The routes, a file for each subject.

Routes that touch a table or a picture are plain functions. Those run on worker threads, so a
slow frame on one table holds up no other.
"""
