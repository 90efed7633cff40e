"""The yardstick: a bare Flask app on the same waitress, with one open SQLite connection for each thread."""

import sqlite3
import sys
import threading

from flask import Flask, redirect, render_template, request
from jinja2 import DictLoader
from waitress import serve

from scorekeeper.server import WAITRESS

app = Flask(__name__)
app.jinja_loader = DictLoader({"row.html": "<!doctype html><title>{{ text }}</title><p>{{ id }}: {{ text }}</p>"})
local = threading.local()


def database():
    if not hasattr(local, "connection"):
        local.connection = sqlite3.connect("baseline.sqlite")
        local.connection.execute("PRAGMA synchronous = FULL")
    return local.connection


@app.get("/")
def read():
    id, text = database().execute("SELECT id, text FROM rows WHERE id = 1").fetchone()
    return render_template("row.html", id=id, text=text)


@app.post("/")
def insert():
    with database() as connection:
        connection.execute("INSERT INTO rows (text) VALUES (?)", (request.form["text"],))
    return redirect("/", 303)


if __name__ == "__main__":
    database().executescript(
        "PRAGMA journal_mode = WAL; CREATE TABLE rows (id INTEGER PRIMARY KEY, text); INSERT INTO rows VALUES (1, 'a')"
    )
    print("Data: baseline.sqlite", flush=True)
    serve(app, host="127.0.0.1", port=int(sys.argv[-1]), **WAITRESS)
