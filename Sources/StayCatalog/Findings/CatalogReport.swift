import StayModel
import StayRules

/// What reading a catalog found.
package struct CatalogReport: Sendable {
    /// Such as "JSON Lines" or "SQLite, table hotels".
    package var format = ""
    /// Whether its rows are lines of a file that has no closing mark, and whether part of one can pass for a row.
    package var lineFormat: LineFormat?
    /// Those that bear on some listing.
    package var questions: [OpenQuestion] = []
    /// When the clock will next show or hide a row, in seconds since 1970.
    package var nextChange: Int?
    /// Why reading some listings again may not give what reading all would.
    package var fullLoadReason: String?
    /// After such a reading, the ids that rows of no listing come near to. If a listing has one, that is a reason too.
    package var nearlyNamed: [ListingID] = []
    /// The listings that were read, inactive and hidden ones included.
    package var listingCount = 0
    package var skippedRows = 0
    package var lost = LostListings()
    /// The first `CatalogOptions.problemLimit` of `problemCount`.
    package var problems: [CatalogProblem] = []
    package var problemCount = 0
    /// What the owner should know but need not mend.
    package var notices: [String] = []
    /// What became of each path and table that is used, with `CatalogOptions.describesMapping`, as have the next few.
    package var mapping: [(field: String, sources: [String])] = []
    /// The source's other fields: those returned, those that look private, and the others, with its tables that are not read.
    package var published: [String] = []
    package var withheld: [String] = []
    package var ignored: [String] = []
    /// Other fields that could be attributes.
    package var proposedAttributes: [(name: String, type: FieldType)] = []
    package var feeds: [FeedStatus] = []
    /// What keeps the listing of `CatalogOptions.explainedID` from guests, if its row does.
    package var whyHidden: String?

    package init() {}

    package enum LineFormat: Int, Sendable {
        case delimited, json
    }

    /// Takes in what reading `ids` again has found.
    package mutating func replace(_ ids: [ListingID], with found: CatalogReport) {
        skippedRows += lost.replace(ids, with: found.lost)
        nextChange = [nextChange, found.nextChange].compactMap(\.self).min()
        if !problems.isEmpty {
            let (read, before) = (Set(ids), problems.count)
            problems.removeAll { $0.id.map(read.contains) == true }
            problemCount -= before - problems.count
        }
        let added = found.problems.prefix(max(0, CatalogOptions.usualProblemLimit - problems.count))
        problems += added
        problemCount += added.count
        questions += found.questions.filter { new in !questions.contains { $0.subject == new.subject } }
    }
}

/// Something in a source that its owner should mend.
package struct CatalogProblem: Equatable, Sendable, CustomStringConvertible {
    package enum Outcome: String, Sendable {
        case skipped = "the row is skipped"
        case unbookable = "the listing is not bookable"
        case closed = "the nights and offers that it may concern are closed"
        case omitted = "the listing is served without it"
        case lastGoodFeed = "its last good blocks are kept"
        case unlocated = "until then no listing has a location"
    }

    /// The table or file, where that is not the listings' own.
    package var source: String?
    /// Counted from 1, without any header.
    package var row: Int?
    package var line: Int?
    package var id: ListingID?
    /// As the source names it.
    package var field: String?
    package var detail: String
    package var outcome: Outcome

    package var description: String {
        let place: [String?] = [
            source, row.map { "row \($0)" }, line.map { "line \($0)" }, id.map { "id \(printable($0.description))" },
        ]
        let parts: [String?] = [place.compactMap(\.self).joined(separator: ", "), field.map { printable($0) }, detail]
        return "\(parts.compactMap(\.self).joined(separator: ": ")); \(outcome.rawValue)"
    }
}

package struct FeedStatus: Equatable, Sendable {
    package var path: String
    package var id: ListingID
    /// When the file that the blocks come from was written, in seconds since 1970. Nil if it has never been readable.
    package var modificationTime: Int?
    package var stayCount: Int
    package var isBroken: Bool
}

/// Collects a report while a catalog is read.
final class Findings {
    var report = CatalogReport()
    private let problemLimit: Int

    init(problemLimit: Int) { self.problemLimit = max(1, problemLimit) }

    func changes(at time: Int?) { report.nextChange = [report.nextChange, time].compactMap(\.self).min() }

    func add(_ problem: CatalogProblem) {
        report.problemCount += 1
        report.lost.note(problem)
        if report.problems.count < problemLimit { report.problems.append(problem) }
    }

    /// Adds a notice, once. There are never many, whatever the source holds.
    func notice(_ notice: Notice) {
        let text = notice.description
        if report.notices.count < 50, !report.notices.contains(text) { report.notices.append(text) }
    }
}

extension CatalogProblem {
    package static func tooLargeForMemory(_ id: ListingID) -> CatalogProblem {
        let detail = "there is not enough memory to index it; raise the limit, and then edit it or send SIGHUP"
        return CatalogProblem(id: id, detail: detail, outcome: .skipped)
    }
}
