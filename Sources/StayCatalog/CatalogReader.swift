import StayFormats
import StayModel
import StayRules
import StaySupport
import StaySystem

/// Reads a catalog in any format as a stream of valid listings.
///
///     let reader = try CatalogReader(location: "hotels.csv")
///     let builder = SegmentBuilder(settings: reader.settings)
///     let report = try reader.read { builder.add($0) }
///
/// Memory does not grow with the file, but for the ids seen and for a separate calendar table at seven bytes a row.
package final class CatalogReader {
    /// The file, or the URL without its password.
    package let name: String
    private let plan: ReadingPlan
    private var finish: (() throws -> Void)?

    /// Reads JSON or CSV from an open file or from bytes.
    package init(file: some ByteStore, name: String, options: CatalogOptions = CatalogOptions()) throws(CatalogError) {
        self.name = name
        plan = try CatalogError.naming(name) {
            let config = try CatalogConfig(path: options.configPath, adding: options.configLines)
            let text = TextFile(
                name: name, store: file, encoding: config.encoding,
                mayUseThreads: options.memoryBudget === MemoryBudget.unlimited)
            return try ReadingPlan(FileTables(text, config: config), config: config, options: options)
        }
    }

    /// Reads through a connection that the caller owns. This and `read` should share one transaction.
    /// - Parameter finish: Ends that transaction once all has been read, and throws if it did not show one state.
    package init(
        database: any Database, name: String, options: CatalogOptions = CatalogOptions(),
        finish: (() throws -> Void)? = nil
    ) throws(CatalogError) {
        self.name = name
        self.finish = finish
        plan = try CatalogError.naming(name) { try Self.plan(for: database, options) }
    }

    /// Final before any listing is read, inferred currency included.
    package var settings: CatalogSettings { plan.settings }

    /// Where the exchange rates are from, if that is a file. It is not among `watchedFiles`: it needs no reading.
    package var ratesFile: RatesFile? { plan.ratesFile }

    /// Nil unless the source is a database.
    package var layout: DatabaseLayout? { plan.layout }

    /// The other files that the catalog is made from: the config, calendars, feeds and the folders that hold feeds.
    package var watchedFiles: [String] {
        let related = (plan.inference.tables as? FileTables)?.relatedFiles.map(\.name) ?? []
        return [plan.options.configPath].compactMap(\.self) + related + plan.feeds.folders
            + feeds.map(\.path)
    }

    /// Each iCal file and its listing. When one changes, `read(ids:)` of that listing takes it in.
    package var feeds: [(id: ListingID, path: String)] { plan.feeds.files }

    /// Calls `body` with each usable listing, in the source's order, with its calendar and its location blurred.
    /// - Throws: What `body` throws, or a `CatalogError` if the source is broken or has no usable row. Listings
    ///   that were passed on before an error must then be discarded.
    /// - Parameter startingOver: Forgets the listings so far, in the rare case that they have to be read again. Without
    ///   it, that is an error.
    package func read(_ body: (Listing) throws -> Void, startingOver: (() throws -> Void)? = nil) throws
        -> CatalogReport
    {
        let report = Result { try run(.all, body, startingOver: startingOver) }
        try CatalogError.naming(name) { try finish?() }
        return try report.get()
    }

    /// Reads only these listings and their wholes and parts, exactly as `read` would now. Those that are gone or
    /// unusable are left out, and row numbers in the report mean nothing.
    package func read(ids: [ListingID], _ body: (Listing) throws -> Void) throws -> CatalogReport {
        func selection(_ ids: Set<ListingID>) -> RowSelection {
            .ids(
                ids,
                spellings: (Array(ids) + plan.config.sameIDs.filter { ids.contains($0.value) }.keys).map(\.description))
        }
        guard !ids.isEmpty else { return CatalogReport() }
        let before = plan.families.relatives(of: ids)
        if plan.namesWholes { try CatalogError.naming(name) { try Reading(plan, selection(before)).findWholes() } }
        return try run(selection(plan.families.relatives(of: before)), body)
    }

    /// Whether some listing is part of another. Only a reader that has read them all knows which.
    package var hasFamilies: Bool { !plan.families.isEmpty }

    /// The text of a config file that says all that was given and inferred. Call it after `read`.
    package func config(keptIn folder: String, after report: CatalogReport) throws(CatalogError) -> String {
        try CatalogError.naming(name) { try plan.writtenConfig(in: folder, after: report) }
    }

    /// A hash of all that inference has settled beside `settings`. Readers that agree in both read a row alike.
    package var terms: UInt64 { plan.terms }

    /// The listings that ids in a change log may stand for.
    package func listings(behind logged: [ListingID]) throws(CatalogError) -> [ListingID] {
        try CatalogError.naming(name) { try layout?.listings(behind: logged) ?? logged }.map {
            plan.config.sameIDs[$0] ?? $0
        }.withoutRepeats
    }

    private func run(
        _ selection: RowSelection, _ body: (Listing) throws -> Void, startingOver: (() throws -> Void)? = nil
    ) throws -> CatalogReport {
        var isInBody = false
        do {
            return try Reading(plan, selection).run { listing in
                isInBody = true
                try body(listing)
                isInBody = false
            }
        } catch  where !isInBody {
            if let startingOver, plan.namesWholes, error is Reading.LateWhole {
                try startingOver()
                return try run(selection, body)
            }
            throw CatalogError(source: name, cause: error)
        }
    }

    private static func plan(for database: any Database, _ options: CatalogOptions) throws -> ReadingPlan {
        var options = options
        if try database.hasChangeLog() { options.isTracked = true }
        let config = try CatalogConfig(path: options.configPath, adding: options.configLines)
        let plan = try ReadingPlan(
            DatabaseTables(
                database, isTracked: options.isTracked, mayUseThreads: options.memoryBudget === MemoryBudget.unlimited),
            config: config, options: options)
        try database.use(timeZone: plan.settings.timeZone)
        return plan
    }
}
