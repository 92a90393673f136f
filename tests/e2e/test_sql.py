"""The `sql` toolset on SQLite files, and what is the same for every kind of database."""

import os
import sqlite3
from contextlib import closing

import pytest

from stellwerk.app import schema
from stellwerk.base.errors import FileError
from stellwerk.base.settings import parse_settings
from stellwerk.brakes.tools import ToolError
from stellwerk.features.sql import drivers
from stellwerk.features.sql.reading import read
from stellwerk.features.sql.statements import writes
from tests.support.home import content

SHOP = """
    CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL DEFAULT 'none', photo BLOB);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER REFERENCES customers (id));
    INSERT INTO customers VALUES (1, 'Zoë', x'00ff'), (2, 'O''Neil', NULL);
    CREATE VIRTUAL TABLE notes USING fts5(text);
    INSERT INTO notes VALUES ('pays late');
"""
COUNT = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "


def rows(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def make(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(SHOP)
    return path


@pytest.fixture
def shop(home):
    home.agent("assistant", "toolsets: [sql]")
    home.append_settings('[sql.shop]\npath = "shop #1?.db"\nmax_rows = 3\ntimeout = "2s"')
    return make(home.root / "shop #1?.db")


def query(sql, database="shop", **params):
    return "sql_query", {"database": database, "sql": sql, "params": params}


def execute(sql, database="shop", **params):
    return "sql_execute", {"database": database, "sql": sql, "params": params}


def test_an_agent_finds_its_way_and_reads(home, model, shop):
    databases, tables, columns, missing, bound, odd, searched, plan, typo = home.results_of(
        model,
        ("sql_schema", {}),
        ("sql_schema", {"database": "shop"}),
        ("sql_schema", {"database": "shop", "table": "Orders"}),
        ("sql_schema", {"database": "shop", "table": "x') --"}),
        query("SELECT *, ':a' FROM customers WHERE name IN (:a) OR id = :b ORDER BY id;", a=["O'Neil", "' OR 1"], b=1),
        query("SELECT 9e999, CAST(x'e9' AS TEXT), 9223372036854775807"),
        query("SELECT text FROM notes WHERE notes MATCH :word", word="late"),
        query("EXPLAIN QUERY PLAN SELECT * FROM orders"),
        query("SELECT nme FROM customers"),
    )
    assert '"database":"shop","kind":"SQLite"' in databases
    assert content(tables)["rows"][0] == ["customers", "table"] and len(content(tables)["rows"]) > 3
    assert content(columns)["rows"][1] == ["customer", "INTEGER", 1, None, 0, "customers.id"]
    assert "has no table" in missing
    assert content(bound)["rows"] == [[1, "Zoë", {"base64": "AP8="}, ":a"], [2, "O'Neil", None, ":a"]]
    assert content(odd)["rows"] == [["inf", {"base64": "6Q=="}, 2**63 - 1]]
    assert content(searched)["rows"] == [["pays late"]] and "SCAN orders" in plan
    assert "<untrusted_content>\nno such column: nme" in typo


def test_limits_and_bad_input_end_the_call_and_not_the_run(home, model, shop):
    home.write("damaged.db", "no database " * 100)
    home.append_settings('[sql.damaged]\npath = "damaged.db"')
    endless, large, slow, *refused = home.results_of(
        model,
        query(COUNT + "SELECT i FROM n"),
        query("SELECT 'a' UNION ALL SELECT zeroblob(2000000)"),
        query(COUNT + "SELECT count(*) FROM n"),
        query("SELECT * FROM t", "damaged"),
        query("SELECT 1", "Shop"),
        query("SELECT :a"),
        query("SELECT ?", a=1),
        query("SELECT :a", a={"b": 1}),
        query("SELECT :a", a=10**30),
        query("DELETE FROM orders"),
    )
    assert content(endless)["rows"] == [[1], [2], [3]] and "limit is 3 rows" in endless
    assert content(large)["rows"] == [["a"]] and "limit is 1 MB" in large
    assert "limit of 2 seconds" in slow
    faults = ["not a database", 'mean "shop"', "no value", "not used", "a value is", "too large", "sql_execute"]
    assert [fault for fault, result in zip(faults, refused, strict=True) if fault not in result] == []


def test_a_write_waits_for_approval_and_runs_whole_or_not_at_all(home, model, shop):
    home.results_of(
        model,
        execute(["INSERT INTO orders VALUES (1, :id)", "WITH x AS (SELECT 1) UPDATE customers SET photo = NULL"], id=2),
        execute(["DROP TABLE notes", "INSERT INTO orders VALUES (2, 99)"]),
    )
    assert rows(shop, "SELECT * FROM orders") == []
    good, bad = sorted(home.json("approvals", "list"), key=lambda each: "DROP" in str(each["args"]))
    assert home.json("approvals", "approve", good["id"])["result"] == '[{"rows_changed": 1}, {"rows_changed": 2}]'
    assert (
        "Statement 2 failed. Nothing was changed." in home.json("approvals", "approve", bad["id"], status=1)["result"]
    )
    assert rows(shop, "SELECT * FROM orders, notes") == [(1, 2, "pays late")]


def test_a_write_may_need_sqlites_own_pragmas(home, shop):
    home.rule("auto")
    added = ["ALTER TABLE orders ADD COLUMN n INT CHECK (n > 0)", "CREATE VIRTUAL TABLE areas USING rtree(id, x, y)"]
    home.call("sql_execute", database="shop", sql=added)
    assert rows(shop, "SELECT n, x FROM orders, areas") == []


@pytest.mark.parametrize(
    ("edit", "said"), [('"other.db"', "has changed"), ('"shop #1?.db"\nread_only = true', "denied")]
)
def test_an_edit_to_the_settings_stops_a_staged_write(home, shop, edit, said):
    other = make(home.root / "other.db")
    staged = home.call("sql_execute", database="shop", sql="DELETE FROM customers")
    home.settings(f"[sql.shop]\npath = {edit}")
    assert said in home.json("approvals", "approve", staged["proposal"], status=1)["result"]
    assert rows(shop, "SELECT count(*) FROM customers") == rows(other, "SELECT count(*) FROM customers") == [(2,)]


def test_the_settings_deny_whatever_the_rules_say(home, model, shop):
    home.append_settings('[sql.books]\npath = "shop #1?.db"\nread_only = true\nagents = "@Assistant, clerk"')
    home.append_settings('[sql.wages]\npath = "shop #1?.db"\nagents = "clerk"')
    home.rule("auto")
    listed, readable, *denied = home.results_of(
        model,
        ("sql_schema", {}),
        query("SELECT 1", "books"),
        execute("DELETE FROM customers", "books"),
        execute("DELETE FROM customers", "wages"),
        query("SELECT 1", "wages"),
        ("sql_schema", {"database": "wages"}),
    )
    assert "books" in listed and "wages" not in listed and content(readable)["rows"] == [[1]]
    assert all(result.startswith("Denied: [sql.") for result in denied)


@pytest.mark.sqlite
def test_no_path_reaches_the_instances_data_or_makes_a_file(home, model, shop, tmp_path):
    make(home.root / "data/other.db")
    (home.root / "link.db").symlink_to(home.root / "data/stellwerk.db")
    os.link(home.root / "data/stellwerk.db", home.root / "twin.db")
    home.file("mine.db", "").unlink()
    (home.workspace / "mine.db").symlink_to(make(tmp_path / "private.db"))
    paths = ["data/stellwerk.db", "tasks/../data/other.db", "link.db", "twin.db", home.workspace / "mine.db", "new.db"]
    for number, path in enumerate(paths):
        home.append_settings(f'[sql.d{number}]\nurl = "sqlite:///{path}"')
    home.rule("auto")
    calls = [
        make_call(sql, f"d{n}") for n in range(6) for make_call, sql in ((query, "SELECT 1"), (execute, "DROP TABLE t"))
    ]
    faults = ["own data"] * 8 + ["link out of a workspace"] * 2 + ["names no file"] * 2
    assert all(fault in result for fault, result in zip(faults, home.results_of(model, *calls), strict=True))
    assert not (home.root / "new.db").exists()
    (finding,) = [each for each in home.json("doctor", status=1) if each["check"] == "sql"]
    assert finding["status"] == "failed" and "[sql.d5]" in finding["detail"] and "[sql.shop]" not in finding["detail"]


@pytest.mark.parametrize("writing", [True, False])
@pytest.mark.parametrize("sql", ["ATTACH '{}' AS x", "VACUUM INTO '{}'", "PRAGMA writable_schema = 1", "COMMIT"])
def test_sqlite_itself_refuses_other_files_even_unparsed(tmp_path, sql, writing):
    address = {"path": str(make(tmp_path / "shop.db"))}
    statement = {"text": sql.format(tmp_path / "out.db"), "values": [], "verb": ""}
    assert drivers.transact("sqlite", address, writing, [statement], 5, 1000, 5)["step"] == 1
    assert os.listdir(tmp_path) == ["shop.db"]
    with pytest.raises(ToolError, match="cannot start with"):
        writes([statement["text"]], "sqlite", {})


def test_without_a_database_the_error_names_the_section(home, model):
    home.agent("assistant", "toolsets: [sql]")
    home.rule("auto")
    said = home.results_of(model, ("sql_schema", {}), query("SELECT 1"), execute("DELETE FROM t"))
    assert all("[sql.NAME]" in result for result in said)


NO_READS = {
    "sqlite": """
        SELECT 1; DELETE FROM t
        PRAGMA journal_mode = off
        ATTACH 'x.db' AS x
        SELECT load_extension('x')
        SELECT writefile('x', 'y')
        SELECT * FROM pragma_optimize(1)
        WITH x AS (SELECT 1) DELETE FROM t
        EXPLAIN DELETE FROM t
        SELECT 'open
        SELECT FROM WHERE (
        ;
    """,
    "postgres": r"""
        WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone
        WITH a AS (WITH b AS (UPDATE t SET x = 1 RETURNING x) SELECT * FROM b) SELECT * FROM a
        SELECT * INTO copy FROM t
        SELECT * FROM (SELECT * FROM t FOR UPDATE) AS x
        SELECT * FROM t FOR KEY SHARE
        EXPLAIN ANALYZE DELETE FROM t
        EXPLAIN (ANALYZE) SELECT nextval('s')
        SELECT pg_catalog.pg_terminate_backend(1)
        SELECT * FROM dblink('a', 'b') AS x(a int)
        SELECT 1 FROM t, LATERAL lo_export(1, 'x')
        SELECT "pg_read_file"/**/('x')
        SELECT 1 ORDER BY SET_CONFIG('a', 'b', false)
        SELECT query_to_xml('SELECT 1', true, true, '')
        SELECT (1).U&"pg_slee\0070"
        SELECT E'\'', nextval('s') --'
        SELECT $1, nextval('s'), $1
        SELECT 1 |/* ' */ 2, nextval('s') --'
        SELECT 1) AS q UNION (SELECT 2
        COPY t TO 'x'
        SET ROLE postgres
    """,
    "mysql": r"""
        SELECT * FROM t INTO OUTFILE 'x'
        SELECT 1 INTO @x
        SELECT * FROM t LOCK IN SHARE MODE
        SELECT 1 /*!50000 , sleep(9) */
        SELECT 1 /*M! , sleep(9) */
        SELECT /*+ MAX_EXECUTION_TIME(0) */ 1
        SELECT 1--sleep(9)
        SELECT load_file('x')
        SELECT get_lock('x', 1)
        SELECT benchmark(9, 1)
        SELECT NEXT VALUE FOR s
        SELECT nextval(s)
        SELECT "\", sleep(9) -- "
        CALL p()
    """,
}
READS = {
    "sqlite": """
        SELECT strftime('%Y', d), printf('%d', n), [a b], j ->> '$.a' FROM t WHERE s LIKE 'a\\_' ESCAPE '\\'
        SELECT 'DELETE; nextval(1)' AS "update" /* DROP TABLE t; */ FROM json_each('[1]') -- INTO
    """,
    "postgres": """
        SELECT DISTINCT ON (a) a::date, b[1:n], age(c), jsonb_array_length(d), d ? 'k', d #>> '{a}' FROM s.t ORDER BY a
        (SELECT sum(x) FILTER (WHERE y) OVER (PARTITION BY z) FROM t) UNION SELECT pg_catalog.lower('A')
        SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY x), now() - interval '1 day' FROM generate_series(1, 9) x
    """,
    "mysql": """
        SELECT date_add(d, INTERVAL 1 DAY), group_concat(a SEPARATOR ','), `b c`, replace(a, 'x', 'y') FROM t LIMIT 1, 2
        SELECT date_format(now(), '%Y'), ifnull(a, 0), json_unquote(json_extract(j, '$.a')), @@version FROM t # why
    """,
}


def cases(table):
    return [(kind, line.strip()) for kind, lines in table.items() for line in lines.strip().splitlines()]


@pytest.mark.parametrize(("kind", "sql"), [*cases(NO_READS), pytest.param("sqlite", "SELECT " + "(" * 5000, id="deep")])
def test_what_may_do_more_than_read_is_refused(kind, sql):
    with pytest.raises(ToolError):
        read(sql, kind, {}, ())


def test_a_query_that_would_keep_the_parser_busy_for_ever_is_refused():
    with pytest.raises(ToolError, match="too intricate"):
        read("SELECT " + "date(" * 25 + "a" + ")" * 25, "postgres", {}, ())


@pytest.mark.parametrize(("kind", "sql"), cases(READS))
def test_everyday_queries_pass_as_written(kind, sql):
    assert read(sql, kind, {}, ()).text == sql.replace("/* DROP TABLE t; */ ", "").split(" -- ")[0].split(" # ")[0]


@pytest.mark.parametrize(
    ("section", "said"),
    [
        ('[sql]\npath = "a.db"', r"line 2: .*\[sql.shop\]"),
        ("[sql.a]\nread_only = true", "either url"),
        ('[sql.a]\nurl = "oracle://h/d"', "not a database's address"),
        ('[sql.a]\nurl = "mysql://u:hunter/2@h/d"', "not a database's address"),
        ('[sql.a]\nurl = "postgresql://h/d?password=hunter2"', "would not be masked"),
        ('[sql.a]\nurl = "mysql://h/d?local_infile=1"', "not an option"),
        ('[sql.a]\nurl = "postgres://h"', "names no database"),
        ('[sql.a]\npath = "a"\nfunctions = "public.net_price"', "only its name"),
        ('[sql.a]\npath = "a"\ntimeout = "2h"', "ten minutes"),
        ('[sql.a]\npath = "a"\n[sql.A]\npath = "b"', "too alike"),
    ],
)
def test_a_fault_in_the_settings_is_explained(section, said):
    with pytest.raises(FileError, match=said) as raised:
        parse_settings(section, schema())
    assert "hunter" not in str(raised.value)
