// The server that stays apps start with: Express over one array, with filter, sort and slice. Unlike most of them it
// has its calendars worked out beforehand, as every peer has.
"use strict";

const express = require("express");
const fs = require("fs");

const [folder, port] = process.argv.slice(2);
const PAGE = 20;

function readNumbers(name, Type) {
  const bytes = fs.readFileSync(`${folder}/${name}`);
  return new Type(bytes.buffer, bytes.byteOffset, bytes.length / Type.BYTES_PER_ELEMENT);
}

const listings = JSON.parse(fs.readFileSync(`${folder}/express.json`, "utf8"));
const stays = readNumbers("express.stays", Int16Array);
const sums = readNumbers("express.sums", Float64Array);
const share = (amount, perMillion) => Math.floor((amount * perMillion + 500000) / 1000000);

function cheapestAccommodation({ row }, { day, nights, arrivals }) {
  let cheapest = Infinity;
  for (let at = day * listings.length + row, n = 0; n < arrivals; at += listings.length, n++) {
    if ((stays[at] >> nights) & 1) cheapest = Math.min(cheapest, sums[at + nights * listings.length] - sums[at]);
  }
  return cheapest;
}

function total(listing, { stay, guests, serviceFee }) {
  const accommodation = cheapestAccommodation(listing, stay);
  if (accommodation === Infinity) return Infinity;
  const discount = stay.nights >= 7 ? share(accommodation, listing.weekly) : 0;
  const extra = Math.max(guests - listing.included, 0) * stay.nights * listing.extra;
  const subtotal = accommodation - discount + extra + listing.cleaning;
  const nightly = Math.min(listing.tax_nights, stay.nights) * (listing.per_night + guests * listing.per_guest);
  const shares = share(subtotal, serviceFee) + share(subtotal, listing.tax1) + share(subtotal, listing.tax2);
  return subtotal + shares + listing.per_stay + nightly;
}

function tally(rows, field) {
  const counts = {};
  for (const row of rows) counts[row[field]] = (counts[row[field]] ?? 0) + 1;
  return counts;
}

// Bit operations are 32 bits wide, so the amenities are held in two halves of 20.
function tallyAmenities(rows) {
  const counts = new Array(40).fill(0);
  for (const { low, high } of rows) {
    for (let bit = 0; bit < 20; bit++) {
      counts[bit] += (low >> bit) & 1;
      counts[bit + 20] += (high >> bit) & 1;
    }
  }
  return { ...counts };
}

function search(query) {
  const { city, guests, low, high, substrings, maxPrice, category } = query;
  const candidates = listings.filter(
    (listing) =>
      (city === null || listing.city === city) &&
      listing.guests >= guests &&
      (listing.low & low) === low &&
      (listing.high & high) === high &&
      (substrings.length === 0 || substrings.every((text) => listing.words.includes(text))),
  );
  const inBudget = (listing) => maxPrice === null || listing.price <= maxPrice;
  const inCategory = (listing) => category === null || listing.category === category;
  const matches = candidates.filter((listing) => inBudget(listing) && inCategory(listing));
  const priced = matches
    .map((listing) => ({ amount: query.stay ? total(listing, query) : listing.price, rank: listing.rank }))
    .filter(({ amount }) => amount !== Infinity)
    .sort((a, b) => a.amount - b.amount || a.rank - b.rank);
  const facets = query.wantsFacets && [
    tallyAmenities(matches),
    tally(candidates.filter(inBudget), "category"),
    tally(candidates.filter(inCategory), "band"),
  ];
  return { count: priced.length, page: priced.slice(0, PAGE), facets };
}

const app = express();
app.set("etag", false);
app.get("/health", (request, response) => response.json({}));
app.get("/search", (request, response) => response.json(search(JSON.parse(request.query.json))));
app.listen(Number(port), "127.0.0.1").keepAliveTimeout = 0;
