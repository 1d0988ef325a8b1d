import StayModel
import StayRules
import StaySystem
import StayWriting

/// An Inside Airbnb export, read into memory: a detailed or summary listings file, and its calendar if there is one.
package struct InsideAirbnbImport {
    /// Told now and then what is being read, and how many of its bytes have been.
    package typealias Progress = (_ task: String, _ bytes: (done: Int, total: Int)) -> Void

    private static let noPrice = "no price"
    private static let hostKey = "hostKey"
    private static let schema = UsualAttributes.schema.including(hostKey)

    package private(set) var listings: [Listing] = []
    package private(set) var report = ImportReport()
    private let currency: Currency
    private let city: String?
    /// Hosts are numbered as they come, so that a key says nothing of who one is.
    private var hostNumbers: [String: Int] = [:]
    private var calendar: ExportCalendar?
    private var seen: Set<String> = []
    private let amenities = AmenityNames()

    /// Throws if a file cannot be read, or if nothing bookable would come of it.
    package init(
        listings path: String, calendar calendarPath: String?, currency: Currency, city: String? = nil,
        progress: Progress = { _, _ in }
    ) throws {
        self.city = city
        self.currency = currency
        let file = try ListingRow.File(path: path)
        try file.require([.id, .name], toBe: "listings")
        if let calendarPath {
            calendar = try ExportCalendar(path: calendarPath, currency: currency, report: &report, progress: progress)
        }
        while try file.next() {
            progress("Reading listings", file.progress)
            if let cause = add(rowOf: file) { report.note(.skipped, cause, line: file.line) }
        }
        report.kept = listings.count
        guard !listings.isEmpty else { throw ImportError("\(path) \(whyNothingIsKept)") }
        if let calendar, let calendarPath { try account(for: calendar, at: calendarPath) }
        if calendar == nil {
            report.remarks.append("No calendar was given, so every day is open unless has_availability is f.")
        }
        if city == nil {
            report.remarks.append(
                "No --city was given, so a search for the city's name finds only the listings that say it.")
        }
        if !file.has(.accommodates) {
            report.remarks.append("This is a summary file: each listing holds 1 guest, and has no amenities or rating.")
        }
    }

    package var content: CatalogContent {
        var settings = CatalogSettings()
        settings.currency = currency
        settings.schema = Self.schema
        settings.languages = ["en"]
        settings.today = listings.compactMap { $0[day: .bookableFrom] }.min()
        settings.varyBy = Self.hostKey
        // docs/ranking-quality.md says how these were chosen.
        settings.ranking.rating = 15
        settings.ranking.popularity = 55
        settings.ranking.value = 5
        return CatalogContent(settings: settings, extraFields: ListingRow.extraFields, listings: listings)
    }

    /// Returns why the row was skipped, if it was.
    private mutating func add(rowOf file: ListingRow.File) -> String? {
        guard !file.isMisshapen(through: .price) else { return "the cells do not match the header" }
        guard let id = file.id(.id), id.utf8.count <= Limits.maxIDBytes else { return "no usable id" }
        guard id.utf8.allSatisfy(\.isDigit) || DecimalNumber(String(id.map { $0 == "," ? "." : $0 }).utf8) == nil else {
            return "a spreadsheet has rounded the id, as in 9.06E+17: download the file again"
        }
        guard seen.insert(id).inserted else { return "the id repeats an earlier row's" }

        let days = calendar?.entries[id] ?? []
        var row = ListingRow(file: file, currency: currency, amenities: amenities, city: city)
        var listing: Listing
        do {
            guard let priced = try row.listing(id: id, days: days) else { return Self.noPrice }
            listing = priced
        } catch {
            return "\(error.column.rawValue) cannot be read"
        }
        var repairs = row.repairs
        if let calendar {
            listing.adopt(days, withPrices: calendar.pricesVary)
            if days.isEmpty { repairs.append("not in the calendar: closed on every day") }
        } else if (try? file.flag(.isAvailable)) == false {
            listing.adopt([], withPrices: false)
            repairs.append("has_availability is f: closed on every day")
        }
        for repair in repairs { report.note(.repaired, repair, line: file.line) }
        if !repairs.isEmpty { report.repaired += 1 }
        if let host = file.string(.hostID), let field = Self.schema.field(named: Self.hostKey) {
            let number = hostNumbers[host] ?? hostNumbers.count + 1
            hostNumbers[host] = number
            listing[tag: field.tag] = .text("h\(number)")
        }
        listing.position = listings.count + 1
        listings.append(listing)
        return nil
    }

    private var whyNothingIsKept: String {
        let causes = report.findings.filter { $0.kind == .skipped }
        guard let commonest = causes.max(by: { $0.count < $1.count }) else { return "has no listings" }
        guard commonest.cause == Self.noPrice else { return "has no row that can be used.\n\(report)" }
        let advice = calendar == nil ? "give its calendar with --calendar, or use" : "nor has its calendar; use"
        return "has no prices at all: \(advice) an export of another date"
    }

    private mutating func account(for calendar: ExportCalendar, at path: String) throws {
        let strangers = calendar.entries.filter { !seen.contains($0.key) }.values
        guard strangers.count < calendar.entries.count else {
            throw ImportError("\(path) has no day for any of these listings; is it from another city or date?")
        }
        let days = strangers.joined().map { $0.start.distance(to: $0.end) }.reduce(0, +)
        if days > 0 {
            report.note(.calendar, "the listing is not in the listings file: left out", line: nil, count: days)
        }
        if !calendar.pricesVary {
            report.remarks.append("The calendar's prices never vary by day, so each listing keeps its own price.")
        }
    }
}
