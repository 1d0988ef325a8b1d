import StayCatalog
import StaySources
import StayTracking

/// `stayedge track`.
enum TrackCommand: Command {
    private static let database = CatalogFlags.source
    private static let table = Option(
        "table", value: "TABLE=COLUMN",
        help: "For a table behind a view or a SELECT, its column of listing ids. Repeatable.")
    private static let prune = Option("prune", help: "Only delete old entries from the log.")
    private static let keepSeconds = Option(
        "keep-seconds", value: "N", default: "3600", help: "The age up to which --prune keeps entries.")
    private static let remove = Option("remove", help: "Take away the log, its triggers and its indexes.")

    static let syntax = Syntax(
        name: "track",
        summary: "Add a change log to a database, so that edits apply without a full reload.",
        operands: [database],
        options: [CatalogFlags.config, table, prune, keepSeconds, remove],
        examples: [
            "track listings.sqlite",
            "track postgresql://owner@db/app --config stayedge.json --table reservations=home_id",
            "track mysql://owner@db/app --prune",
        ]
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        let stated = try statedTables(arguments)
        let seconds = try arguments.integer(keepSeconds, in: 0...1_000_000_000)
        if arguments.isSet(prune), arguments.isSet(remove) { throw UsageError("give --prune or --remove, not both.") }
        let tracker = try Tracker(location: arguments[database])
        let name = Location.masking(arguments[database])
        if arguments.isSet(remove) {
            try tracker.untrack()
            Console.output.print("\(name) has no change log now.")
        } else if arguments.isSet(prune) {
            Console.output.print(
                "Entries deleted from the change log of \(name): \(try tracker.prune(olderThan: seconds)).")
        } else {
            let outcome = try tracker.track(
                options: CatalogOptions(configPath: arguments[CatalogFlags.config]), stated: stated)
            Console.output.print("Tracking \(name):")
            describe(outcome)
        }
        return .success
    }

    private static func statedTables(_ arguments: Arguments) throws -> [TrackedTable] {
        try arguments.list(table).map { text in
            let parts = text.split(separator: "=").map(String.init)
            guard parts.count == 2 else { throw UsageError("--table takes TABLE=COLUMN, not '\(text)'.") }
            return TrackedTable(name: parts[0], idColumn: parts[1])
        }
    }

    private static func describe(_ outcome: Tracker.Outcome) {
        for table in outcome.tables {
            let effect = table.idColumn.map { "updates the listing in its \($0)" } ?? "reloads the whole catalog"
            Console.output.print("  \(table.name): an edit \(effect)")
        }
        if !outcome.worthStating.isEmpty {
            let flags = outcome.worthStating.map { "--table \($0)=COLUMN" }.joined(separator: " ")
            Console.output.print("Where each row affects only one listing, say which column has its id: \(flags)")
        }
        for caution in outcome.cautions { Console.output.print("\n\(caution)") }
    }
}
