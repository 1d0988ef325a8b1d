"""The ways in which people write where their database is."""

import os

import pytest
from bookings import free, refusal
from harness import run
from postgres import PASSWORD


def test_the_urls_of_frameworks_and_libpqs_keywords_connect(tracked):
    role, url = tracked.reader()
    schemes = ["postgresql+psycopg2", "postgis", "jdbc:postgresql", "postgres+asyncpg"]
    keywords = f"host={tracked.cluster.folder} port=5432 dbname={tracked.name} user={role} password={PASSWORD}"
    for location in [keywords, *(url.replace("postgresql", scheme, 1) for scheme in schemes)]:
        assert free(location) == [1, 2, 3, 4, 5]
        done = run("check", location)
        assert PASSWORD not in done.stdout + done.stderr


@pytest.mark.parametrize(
    "location",
    [
        "postgresql+psycopg2://app:sesame@/missing?host={folder}",
        "jdbc:postgresql:///missing?host={folder}&password=sesame",
        "postgresql://owner@/missing;password=sesame?host={folder}",
        "host={folder} user=app password='open sesame'",
        "host={folder} password=open sesame",
        "host={folder} user=owner dbname= password=sesame",
        "Host={folder};Password=sesame",
        "app:sesame@localhost/stays",
        "mssql://app:sesame@localhost/stays.db",
    ],
)
def test_no_spelling_of_a_location_shows_its_password(cluster, location):
    for command in (
        ["check"],
        ["track"],
        ["query", "--catalog"],
        ["generate", "--listings", 1, "--out"],
        ["check", "x"],
    ):
        done = run(*command, location.format(folder=cluster.folder))
        assert done.returncode in (1, 2)
        assert "sesame" not in done.stdout + done.stderr


def test_pgconnect_timeout_replaces_the_default_and_yields_to_the_url(tracked):
    environment = os.environ | {"PGCONNECT_TIMEOUT": "soon"}
    assert '"soon"' in refusal("check", tracked.url, env=environment)
    assert free(f"{tracked.url}&connect_timeout=30", env=environment) == [1, 2, 3, 4, 5]
