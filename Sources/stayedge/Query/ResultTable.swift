import StayFormats
import StayModel
import StayRules

/// A page of listings, or the days of `/api/dates`, laid out for a terminal.
struct ResultTable {
    private struct Column {
        let heading: String
        var cells: [String]
        var isNumeric = true

        var width: Int { ([heading] + cells).map(\.terminalWidth).max() ?? 0 }
    }

    private let columns: [Column]
    private let notes: [String]

    /// Nil when `page` is the body of a route that is no search.
    init?(page: Value) {
        let digits = Currency(code: page.shown("currency"))?.fractionDigits ?? 0
        if let days = page["days"].map({ Array($0.children) }), page["nights"] != nil {
            let totals = days.map { $0["minTotal"]?.kind == .number ? $0.shown("minTotal") : "" }
            columns = [
                Column(heading: "CHECK-IN", cells: days.map { $0.shown("checkIn") }, isNumeric: false),
                Column(heading: "STAYS", cells: days.map { $0.shown("totalCount") }),
                Column(heading: "FROM", cells: totals.map { Self.padded($0, toDecimals: digits) }),
            ]
            let cheapest = zip(days, totals).compactMap { day, total in Amount(total).map { (day, $0) } }.min {
                $0.1 < $1.1
            }
            notes = [cheapest.map { "The cheapest check-in is \($0.0.shown("checkIn"))." } ?? "No stay matches."]
            return
        }
        guard let listings = page["listings"].map({ Array($0.children) }), page["totalCount"] != nil else { return nil }
        let quotes = listings.map { $0["quote"] }
        let stays = quotes.map { $0.map { "\($0.shown("checkIn")) to \($0.shown("checkOut"))" } ?? "" }
        columns = [
            Column(heading: "ID", cells: listings.map { $0.shown("id") }, isNumeric: false),
            Column(heading: "TITLE", cells: listings.map { $0.shown("title") }, isNumeric: false),
            Column(heading: "PLACE", cells: listings.map { $0.shown("place") }, isNumeric: false),
            Column(
                heading: "BOOSTS",
                cells: listings.map { $0["boosts"]?.children.map(\.shown).joined(separator: ", ") ?? "" },
                isNumeric: false),
            Column(heading: "ROOMS", cells: listings.map { Self.rooms($0["offers"]) }, isNumeric: false),
            // Dates earn a column only when they are flexible, and so differ.
            Column(heading: "STAY", cells: Set(stays).count > 1 ? stays : [], isNumeric: false),
            Column(heading: "KM", cells: listings.map { Self.padded($0.shown("distanceKm"), toDecimals: 3) }),
            Column(heading: "GUESTS", cells: listings.map { $0.shown("guests") }),
            Column(heading: "RATING", cells: listings.map { Self.padded($0.shown("rating"), toDecimals: 2) }),
            Column(
                heading: "NIGHT", cells: listings.map { Self.padded($0.shown("pricePerNight"), toDecimals: digits) }),
            Column(heading: "FEES", cells: quotes.map { Self.lines($0?["fees"], digits: digits) }, isNumeric: false),
            Column(
                heading: "PROMOTION", cells: quotes.map { Self.lines($0?["promotions"], digits: digits) },
                isNumeric: false),
            Column(
                heading: "REGULAR",
                cells: quotes.map { Self.padded($0?.shown("regularTotal") ?? "", toDecimals: digits) }),
            Column(heading: "TOTAL", cells: quotes.map { Self.padded($0?.shown("total") ?? "", toDecimals: digits) }),
            Column(heading: "CHARGED", cells: quotes.map { Self.charged($0?["charged"]) }),
            Column(heading: "FREE UNTIL", cells: quotes.map { $0?.shown("freeCancellationUntil") ?? "" }),
        ].filter { !$0.cells.allSatisfy(\.isEmpty) }
        notes = Self.notes(on: page)
    }

    /// Titles, and then the other texts, are shortened to fit `width`.
    func text(width: Int) -> String {
        var widths = columns.map(\.width)
        for (index, column) in columns.enumerated()
        where ["TITLE", "PLACE", "ROOMS", "FEES", "PROMOTION"].contains(column.heading) {
            let excess = widths.reduce(0, +) + 2 * (widths.count - 1) - width
            if excess > 0 { widths[index] = min(widths[index], max(20, widths[index] - excess)) }
        }
        guard let count = columns.first?.cells.count else { return notes.joined(separator: "\n") }
        let rows = (0...count).map { row in
            zip(columns, widths).map { column, width in
                let cell = (row == 0 ? column.heading : column.cells[row - 1]).shortened(toWidth: width)
                let padding = String(repeating: " ", count: width - cell.terminalWidth)
                return column.isNumeric ? padding + cell : cell + padding
            }.joined(separator: "  ")
        }
        return (rows + [""] + notes).joined(separator: "\n")
    }

    private static func notes(on page: Value) -> [String] {
        let count = page.shown("totalCount")
        let currency = page.shown("currency")
        let position =
            "page \(page.shown("page")) of \(page.shown("totalPages"))"
            + (currency == Currency.unknown.code ? "" : ", prices in \(currency)")
        var notes = [count == "0" ? "No stay matches." : "\(count) \(count == "1" ? "stay" : "stays"), \(position)"]
        for phrase in page["interpretation"]?["phrases"].map({ Array($0.children) }) ?? [] {
            let parameters = phrase["parameters"]?.children.map { "\($0.key.string)=\($0.shown)" } ?? []
            notes.append(
                "'\(phrase.shown("text"))' is \(parameters.isEmpty ? "overruled" : parameters.joined(separator: ", "))")
        }
        for word in page["correctedWords"].map({ Array($0.children) }) ?? [] {
            notes.append("Took '\(word.shown("typed"))' as '\(word.shown("meant"))'.")
        }
        for word in page["words"].map({ Array($0.children) }) ?? [] {
            let (text, serving) = (word.shown("text"), word["as"]?.children.map(\.shown) ?? [])
            if word.shown("taken") == "wish" {
                notes.append("Took '\(text)' as any of: \(serving.joined(separator: ", ")).")
            }
            if word.shown("taken") == "excluded" { notes.append("Kept only stays that fit '\(text)'.") }
        }
        notes += page["leftOutWords"]?.children.map { "Left out '\($0.shown)'." } ?? []
        if page["didYouMean"]?.kind == .string { notes.append("Did you mean '\(page.shown("didYouMean"))'?") }
        for relaxation in page["relaxations"].map({ Array($0.children) }) ?? [] {
            let filter = [relaxation.shown("drop"), relaxation.shown("value")].filter { !$0.isEmpty }
            notes.append("Without \(filter.joined(separator: "=")): \(relaxation.shown("totalCount"))")
        }
        for dates in page["nearbyDates"].map({ Array($0.children) }) ?? [] {
            notes.append("From \(dates.shown("checkIn")) to \(dates.shown("checkOut")): \(dates.shown("totalCount"))")
        }
        if page["facets"] != nil { notes.append("--json shows the facets.") }
        let ignored = page["ignoredParameters"]?.children.map(\.shown) ?? []
        return notes + (ignored.isEmpty ? [] : ["Ignored: \(ignored.joined(separator: ", "))"])
    }

    private static func lines(_ list: Value?, digits: Int) -> String {
        list?.children.map { "\($0.shown("name")) \(padded($0.shown("amount"), toDecimals: digits))" }.joined(
            separator: ", ") ?? ""
    }

    private static func rooms(_ offers: Value?) -> String {
        offers?.children.map { offer in
            [offer["roomType"], offer["ratePlan"]].compactMap {
                $0.map { $0.shown($0["title"] == nil ? "id" : "title") }
            }
            .joined(separator: ", ") + (offer["occupancy"].map { " (\($0.shown))" } ?? "")
        }.joined(separator: " + ") ?? ""
    }

    private static func charged(_ own: Value?) -> String {
        guard let own, let currency = Currency(code: own.shown("currency")) else { return "" }
        let total = padded(own.shown("total"), toDecimals: currency.fractionDigits)
        return currency == .unknown ? total : "\(total) \(currency.code)"
    }

    private static func padded(_ number: String, toDecimals decimals: Int) -> String {
        let present = number.drop { $0 != "." }.dropFirst().count
        guard !number.isEmpty, present < decimals else { return number }
        return number + (present == 0 ? "." : "") + String(repeating: "0", count: decimals - present)
    }
}
