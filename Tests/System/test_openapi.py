"""/openapi.json is valid, its examples are true, and the live server keeps to it."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode

import pytest
from harness import serving, write_catalog
from openapi_spec_validator import OpenAPIV31SpecValidator

LOFT = {
    "id": "a1",
    "title": "Canal loft",
    "pricePerNight": 120,
    "place": "Canal Ring, Amsterdam",
    "category": "Loft",
    "amenities": ["WiFi", "Kitchen"],
    "guests": 4,
    "bedrooms": 2,
    "rating": 4.9,
    "reviewCount": 200,
    "latitude": 52.38,
    "longitude": 4.89,
}
SETTINGS = {"currency": "EUR", "serviceFeePercent": 14, "taxes": {"default": [{"name": "City tax", "percent": 12.5}]}}
# These follow from the ranking's weights, a hash and the clock.
VARYING = {"score", "catalogVersion", "ageSeconds"}
EXAMPLE_PATHS = ["/api/listings", "/api/listings/{id}", "/api/listings/{id}/calendar", "/api/map", "/api/suggest"]


@pytest.fixture(scope="module")
def loft(tmp_path_factory):
    with serving(write_catalog(tmp_path_factory.mktemp("openapi") / "loft.json", [LOFT], **SETTINGS)) as stack:
        yield stack


@pytest.fixture(scope="module")
def document(loft):
    return loft.get("/openapi.json").json()


def steady(value):
    if isinstance(value, dict):
        return {name: name in VARYING or steady(member) for name, member in value.items()}
    return [steady(item) for item in value] if isinstance(value, list) else value


def as_text(example):
    if isinstance(example, list):
        return ",".join(map(as_text, example))
    return str(example).lower() if isinstance(example, bool) else str(example)


def test_the_document_is_valid(document):
    OpenAPIV31SpecValidator(document).validate()


@pytest.mark.parametrize("path", [*EXAMPLE_PATHS, "/api/hotels", "/healthz", "/readyz"])
def test_the_example_parameters_give_the_example_answer(loft, document, path):
    operation, shared = document["paths"][path]["get"], document["components"]["parameters"]
    parameters = [shared[Path(it["$ref"]).name] if "$ref" in it else it for it in operation.get("parameters", [])]
    examples = {it["name"]: as_text(it["example"]) for it in parameters if "example" in it}
    reply = loft.get(f"{path.format(id=examples.pop('id', ''))}?{urlencode(examples)}")
    described = operation["responses"]["200"]["content"][reply.headers.get_content_type()]
    assert steady(reply.json()) == steady(described["example"])


GENERATED_CLIENTS_APP = """
import json, sys
from stays import Client
from stays.api.search import get_listing, get_map, list_hotels, search_listings

client = Client(base_url=sys.argv[1], raise_on_unexpected_status=True, httpx_args={"trust_env": False})
area = {"near": [52.37, 4.89], "bbox": [4.8, 52.3, 5, 52.4]}
answers = [
    search_listings.sync(client=client, fields=["title", "distanceKm"], **area).to_dict()["listings"],
    search_listings.sync(client=client, bbox=[0, 0, 1, 1]).total_count,
    get_listing.sync("a1", client=client, fields=["guests"]).to_dict(),
    get_map.sync(client=client, **area).total_count,
    [hotel.id for hotel in list_hotels.sync(client=client, wifi_included=True, **area)],
]
print(json.dumps(answers))
"""


def test_a_generated_client_works_with_fields_and_areas(loft, document, tmp_path):
    def python(*arguments):
        result = subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    (tmp_path / "openapi.json").write_text(json.dumps(document))
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    source = ["--path", "openapi.json", "--config", "config.json"]
    python("-m", "openapi_python_client", "generate", *source, "--meta", "none", "--output-path", "stays")
    answers = json.loads(python("-c", GENERATED_CLIENTS_APP, loft.url))
    assert answers == [[{"title": "Canal loft", "distanceKm": 1.112}], 0, {"guests": 4}, 1, ["a1"]]


def test_schemathesis_finds_no_fault(serve, tmp_path):
    fees = {"weekendPrice": 99.5, "cleaningFee": 20, "petFee": 5, "extraGuestFee": 7, "weeklyDiscountPercent": 10}
    rules = {"petsAllowed": True, "minNights": 2, "maxNights": 30, "bookableUntil": "2100-01-01", "guestsIncluded": 2}
    booked = [{"startDate": "2027-08-01", "endDate": "2027-08-03", "blocked": True}]
    listings = [LOFT, LOFT | fees | rules | {"id": "a2", "calendar": booked}, {"id": 0, "pricePerNight": 1}]
    stack = serve(write_catalog(tmp_path / "catalog.json", listings, timeZone="Europe/Amsterdam", **SETTINGS))

    settings = Path(__file__).with_name("schemathesis.toml")
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", settings, "run", f"{stack.url}/openapi.json"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=900, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Tested: 14" in result.stdout
