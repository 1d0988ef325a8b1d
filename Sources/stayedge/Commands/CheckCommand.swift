import Glibc
import StayCatalog
import StayIndex
import StayLive
import StayRules
import StaySnapshots
import StaySources
import StaySupport

/// `stayedge check`.
enum CheckCommand: Command {
    private static let file = CatalogFlags.source

    static let syntax = Syntax(
        name: "check",
        summary: "Read a catalog, and report its open questions, its mapping and each problem.",
        operands: [file],
        options: CatalogFlags.all,
        examples: ["check listings.json", "check hotels.csv --config stayedge.json --publish host,floor"]
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        if SnapshotFile.isSnapshot(arguments[file]) {
            return try checkSnapshot(at: arguments[file], options: CatalogFlags.options(arguments))
        }
        var options = try CatalogFlags.options(arguments)
        options.problemLimit = 1_000_000
        options.describesMapping = true
        let reader = try CatalogReader(location: arguments[file], options: options)
        let report = try reader.read({ _ in }, startingOver: {})
        for question in report.questions { Console.output.print("Open question. \(question)\n") }
        Console.output.print("\(reader.name): \(report.format); \(prices(in: reader.settings.currency))")
        section("Fields", fields(of: report))
        section("Published", report.published)
        section("Withheld, since they look private", report.withheld)
        section("Ignored", report.ignored)
        section("Text and ranking", textAndRanking(of: reader.settings))
        section("Exchange rates", rates(of: reader))
        section("Feeds", report.feeds.map(describe))
        section("Notices", report.notices)
        let unshown = report.problemCount - report.problems.count
        section("Problems", report.problems.map(\.description) + (unshown > 0 ? ["and \(unshown) more"] : []))
        let counts =
            [
                counted(report.listingCount, "listing"), counted(report.skippedRows, "row") + " skipped",
                counted(report.problemCount, "problem"),
            ] + (report.questions.isEmpty ? [] : [counted(report.questions.count, "open question")])
        Console.output.print("\n\(counts.joined(separator: ", ")).")
        propose(report.proposedAttributes, beside: reader.settings.schema)
        return report.problemCount == 0 && report.questions.isEmpty ? .success : .failure
    }

    /// The block is a whole config file, and has the attributes that are declared already, since it replaces them.
    private static func propose(_ proposed: [(name: String, type: FieldType)], beside schema: Schema) {
        guard !proposed.isEmpty, schema.declaredAttributes.count < Limits.maxAttributes else { return }
        let members = (schema.declaredAttributes.map { ($0.name, $0.type) } + proposed).prefix(Limits.maxAttributes).map
        {
            name, type in
            "  \(String(decoding: JSONWriter.bytes { $0.value(name) }, as: UTF8.self)): \"\(type.name)\""
        }
        Console.output.print(
            """

            To filter, count and sort by other fields, put this in a config file (--config). Each one is then public.
            {"attributes": {
            \(members.joined(separator: ",\n"))
            }}
            """)
    }

    /// A snapshot's rows were checked when it was compiled, so only damage is left to find.
    private static func checkSnapshot(at path: String, options: CatalogOptions) throws -> ExitStatus {
        let snapshot = try SnapshotFile.open(path, for: .serving, cache: nil, log: .discarding)
        try options.requireHonoured(by: snapshot, at: path)
        Console.output.print("\(path): snapshot; \(prices(in: snapshot.settings.currency))")
        Console.output.print("\n\(counted(snapshot.listingCount, "listing")), 0 problems.")
        return .success
    }

    private static func prices(in currency: Currency) -> String {
        currency == .unknown ? "prices in no stated currency" : "prices in \(currency.code)"
    }

    private static func section(_ title: String, _ lines: [String]) {
        guard !lines.isEmpty else { return }
        Console.output.print("\n\(title)\n  \(lines.joined(separator: "\n  "))")
    }

    private static func fields(of report: CatalogReport) -> [String] {
        let sources = report.mapping.map { $0.sources.joined(separator: ", ") }
        let width = min(40, sources.map(\.count).max() ?? 0)
        return zip(sources, report.mapping).map { source, mapped in
            source + String(repeating: " ", count: max(0, width - source.count)) + " -> \(mapped.field)"
        }
    }

    private static func describe(_ feed: FeedStatus) -> String {
        guard let written = feed.modificationTime else { return "\(feed.path): listing \(feed.id), unreadable" }
        return "\(feed.path): listing \(feed.id), \(counted(feed.stayCount, "stay")), \(age(since: written))"
    }

    private static func textAndRanking(of settings: CatalogSettings) -> [String] {
        var lines = settings.boosts.map { boost in
            let points = FixedPoint(boost.units, fractionDigits: Scoring.fractionDigits)
            return "boost \(quoted(boost.name)): \(points) points where \(printable(boost.filter.description))"
        }
        if let field = settings.varyBy.flatMap(settings.schema.field(named:)) {
            lines.append(
                "the first recommended vary by \(quoted(field.name))\(field.isPublished ? "" : ", which is not published")"
            )
        }
        if !settings.languages.isEmpty { lines.append("text is in \(listed(settings.languages))") }
        if case let unstemmed = settings.languages.filter({ !Stemmer.knows($0) }), !unstemmed.isEmpty {
            lines.append("there is no stemmer for \(listed(unstemmed)), so a word does not find its other forms")
        }
        if !settings.synonyms.isEmpty { lines.append("\(counted(settings.synonyms.count, "group")) of synonyms") }
        if !settings.wishes.isEmpty {
            lines.append("\(counted(settings.wishes.count, "group")) of amenities for wishes")
        }
        return lines
    }

    private static func rates(of reader: CatalogReader) -> [String] {
        guard let codes = reader.settings.exchangeRates?.sorted.map(\.currency.code) else { return [] }
        return [listed(codes)] + (reader.ratesFile.map { ["\($0.path): \(age(since: $0.time))"] } ?? [])
    }

    private static func age(since written: Int) -> String {
        let minutes = max(0, time(nil) - written) / 60
        let age =
            minutes < 120
            ? counted(minutes, "minute")
            : minutes < 2880 ? counted(minutes / 60, "hour") : counted(minutes / 1440, "day")
        return "\(age) old"
    }

    private static func counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)\(count == 1 ? "" : "s")" }
}
