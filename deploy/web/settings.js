// Everything that an owner sets. Any entry may be left out. docs/search-page.md explains each.

export default {
  name: "stayedge",
  logo: "icon.svg",

  // Any of the variables at the top of css/page.css.
  colors: {
    light: { accent: "#0b6e63", "on-accent": "#ffffff" },
    dark: { accent: "#5fcdbb", "on-accent": "#0b1f1c" },
  },

  // Such as "de-CH". Empty follows the guest's browser.
  locale: "",

  // Streets under the pins, such as "https://tile.openstreetmap.org/{z}/{x}/{y}.png", with the credit that is due.
  tiles: { url: "", credit: "", creditURL: "" },

  // Such as "https://book.example.com/{id}?from={checkIn}&to={checkOut}&party={occupancy}&room={roomType}".
  // Empty sends the guest to the listing's own `listingURL`.
  bookingURL: "",

  // Without a bookingURL, leads Book to a page that shows the server's quote and books nothing. For trying things out.
  sampleCheckout: false,

  // Your terms and your privacy notice, such as "https://example.com/terms", or { en: "/terms", de: "/agb" }.
  termsURL: "",
  privacyURL: "",

  // What guests choose by comes first, if the catalog has it.
  leadingAmenities: [
    "Pool", "Parking", "Air conditioning", "Kitchen", "Breakfast", "Wifi", "Washer", "Hot tub", "Balcony",
    "Patio or balcony", "Waterfront", "Gym", "Workspace", "Dedicated workspace", "Step-free access", "Elevator",
    "Garden", "Sauna", "Fireplace", "EV charger", "Crib",
  ],

  // Names for your attributes, such as beachMeters: { en: "Metres to the beach", de: "Meter zum Strand" }.
  attributeLabels: {},

  // Attributes that get no filter and no line among a stay's facts.
  hiddenAttributes: [],
};
