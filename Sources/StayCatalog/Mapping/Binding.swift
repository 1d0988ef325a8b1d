import StayRules

/// One use of the value at one path.
struct Binding: Equatable {
    enum Use: Equatable {
        case field(String)
        case charge(Charge)
        case rate(RateColumn)
        case hide(HideRule)
        /// A true value stands for this amenity.
        case amenity(String)
        case question(Doubt)
        /// Its members have uses of their own.
        case holder
        case published
        case ignored
        /// A complete mapping does not name it.
        case unnamed
    }

    /// How a value is written, where that is not how its field is.
    enum Unit: String, CaseIterable {
        /// Or whatever the currency's minor unit is.
        case cents
        /// Above zero is yes.
        case count
        /// Ten percent off as 0.1, and as 0.9.
        case fraction, factor
        /// A percent that is taken off, where its field adds one.
        case off
        /// A price for each guest and night, and one for seven nights.
        case perGuest, perWeek
        /// An address, of which the street is left out.
        case town
    }

    /// Dots step into objects, and digits into arrays.
    var path: String
    var use: Use
    var units: Set<Unit> = []
    /// That which its amounts are known to be in.
    var currency: CurrencyMark?
    /// Of several paths for one field, the lowest that has a value is read.
    var rank = 0

    init(_ path: String, _ use: Use, units: Set<Unit> = []) {
        self.path = path
        self.use = use
        self.units = units
    }

    var field: String? { if case .field(let name) = use { name } else { nil } }
    var rate: RateColumn? { if case .rate(let column) = use { column } else { nil } }
    var doubt: Doubt? { if case .question(let doubt) = use { doubt } else { nil } }

    /// Whether a listing may come out otherwise for it.
    var hasEffect: Bool { ![.holder, .ignored, .unnamed].contains(use) }
}

/// A column that holds the amount of one fee, tax or discount.
struct Charge: Equatable {
    enum Kind: String, CaseIterable {
        case fee, tax, discount
    }

    enum Basis: String, CaseIterable {
        case perStay, perNight, perGuest, perGuestNight, percent, includedPercent
    }

    var kind: Kind
    var basis: Basis
    /// As a quote shows it.
    var name: String
    var petsOnly = false
    var adultsOnly = false

    var isPossible: Bool {
        kind == .tax || (kind == .fee ? basis != .includedPercent : [.percent, .perStay, .perNight].contains(basis))
    }
}
