import StayFormats
import StayRules
import StaySystem

/// A catalog that is a file, with the other files that its config names.
final class FileTables: Tables {
    private enum Contents {
        case delimited
        case json(JSONLists)
        case fixture(JSONSource, models: [String])
        case workbook(Workbook)
    }

    private struct Opened {
        let file: TextFile
        let contents: Contents
    }

    private(set) var names: [String] = []
    /// Those other than the catalog.
    private(set) var relatedFiles: [TextFile] = []
    private let own: Opened
    private let config: CatalogConfig
    private var others: [String: Opened] = [:]
    private var sources: [String: any RecordSource] = [:]
    private let kind: (String) -> ColumnKind

    init(_ file: TextFile, config: CatalogConfig) throws {
        self.config = config
        kind = ColumnKind.byName(given: config.mapping)
        own = try Self.open(file, listings: config.mapping.listings)
        switch own.contents {
        case .delimited: break
        case .json(let lists): names = lists.names
        case .fixture(_, let models): names = models
        case .workbook(let workbook): names = workbook.sheets.map(\.name)
        }
    }

    private static func open(_ file: TextFile, listings: Mapping.Part) throws -> Opened {
        if try Workbook.isZip(file.store) {
            return Opened(file: file, contents: .workbook(try file.checkingUnchanged { try Workbook(file.store) }))
        }
        guard try file.isJSON() else { return Opened(file: file, contents: .delimited) }
        let lists = try JSONLists(file, listings: listings)
        let models = lists.names.isEmpty ? (try? lists.rows(at: "").models()) ?? [] : []
        return Opened(
            file: file,
            contents: models.count > 1 && !models.allSatisfy { Words.listingNouns.contains(Name($0).head) }
                ? .fixture(lists.rows(at: ""), models: models) : .json(lists))
    }

    var noun: String { takesFirstOfEquals ? "sheet" : "list" }
    var takesFirstOfEquals: Bool { if case .workbook = own.contents { true } else { false } }

    /// Complete once every row has been read.
    var notices: [String] { sources.values.flatMap { ($0 as? TableSource)?.notices.sorted() ?? [] }.sorted() }

    func onlyListings(given graph: TableGraph) throws -> String? {
        switch own.contents {
        case .delimited: ""
        case .json(let lists): lists.areRecordsAtTop(given: graph) ? "" : nil
        case .fixture: nil
        case .workbook: names.contains { graph.columns(of: $0)?.isEmpty == false } ? nil : try firstSheetsFault()
        }
    }

    private func firstSheetsFault() throws -> String? {
        for name in names { _ = try columns(of: name) }
        throw FormatError("it is empty")
    }

    func settings(besideListings table: String?) throws -> RawSettings {
        guard case .json(let lists) = own.contents else { return RawSettings() }
        names = try lists.names(beside: table, ignoring: config.mapping.ignored)
        return try lists.settings(beside: table)
    }

    func spelling(of text: String, for kind: PartKind) throws -> String {
        guard !text.isEmpty else { return text }
        // Excel tells sheets apart without regard to case.
        if let own = names.first(where: { $0 == text })
            ?? names.first(where: { takesFirstOfEquals && $0.lowercased() == text.lowercased() })
        {
            return own
        }
        let (path, sheet) = Self.split(text)
        // A name that is neither a file nor like one is misspelt, and its error lists what there is.
        guard kind != .listings, names.isEmpty || text.contains(".") || FileStamp(config.resolve(path)) != nil else {
            guard !names.isEmpty else { return "" }
            throw FormatError(
                "it has no \(takesFirstOfEquals ? "sheet" : "list of records at") \(quoted(text)); it has: \(listed(names))"
            )
        }
        let isOwn = resolvedPath(config.resolve(path)) == resolvedPath(own.file.name)
        guard case .workbook(let workbook) = try (isOwn ? own : opened(path)).contents else { return text }
        let all = workbook.sheets.map { isOwn ? $0.name : "\(path)#\($0.name)" }
        names += all.filter { !names.contains($0) }
        if let sheet {
            guard let place = workbook.sheets.firstIndex(where: { $0.name.lowercased() == sheet.lowercased() }) else {
                throw CatalogError(
                    source: config.resolve(path),
                    cause: FormatError(
                        "it has no sheet \(quoted(sheet)); it has: \(listed(workbook.sheets.map(\.name)))"))
            }
            return all[place]
        }
        let dated = all.filter {
            RowNames.dated.best(for: RowField.listingId, among: (try? columns(of: $0)) ?? []) != nil
        }
        let named = dated.first { Name($0).head == Name(kind.rawValue).head }
        guard let chosen = named ?? dated.first(where: { !isSecondary($0) }) ?? dated.first ?? all.first else {
            throw FormatError("it has no sheet to read")
        }
        return chosen
    }

    func title(of part: Mapping.Part) -> String {
        (try? source(part.table ?? ""))?.name ?? printable(part.table ?? own.file.name)
    }

    func columns(of table: String) throws -> [String] {
        let rows = try source(table)
        guard !rows.traits.isTabular else { return rows.columns }
        let profile = try Profile()
        try rows.read(.first(50)) { if case .success(let record) = $0.record { try profile.add(record) } }
        return profile.paths
    }

    func rows(of part: Mapping.Part, reading paths: Set<String>?) throws -> any RecordSource {
        let rows = try source(part.table ?? "")
        guard !part.joins.isEmpty else { return rows }
        return JoinedRows(rows, joins: try part.joins.map { ($0, try source($0.table)) })
    }

    func isSecondary(_ table: String) -> Bool { (try? sheet(table))?.sheet.isHidden == true }

    /// As a config in another folder has to name it.
    func absolute(_ table: String) -> String {
        let (path, sheet) = Self.split(table)
        return others[path] == nil ? table : resolvedPath(config.resolve(path)) + (sheet.map { "#\($0)" } ?? "")
    }

    private func source(_ table: String) throws -> any RecordSource {
        if let known = sources[table] { return known }
        let isOwn = table.isEmpty || (others[Self.split(table).path] == nil && isOwnName(table))
        let opened = isOwn ? own : try opened(Self.split(table).path)
        func open() throws -> any RecordSource {
            switch opened.contents {
            case .delimited: return try TableSource(DelimitedFile(text: opened.file, kind: kind))
            case .json(let lists): return try isOwn ? lists.rows(at: table) : lists.onlyRows()
            case .fixture(let rows, let models):
                guard isOwn else { throw FormatError("it has more than one model: \(listed(models))") }
                return rows.rows(of: table)
            case .workbook:
                guard let sheet = try sheet(table) else { throw FormatError("it has no sheet \(quoted(table))") }
                do { return try TableSource(sheet) } catch {
                    throw FormatError("sheet \(quoted(sheet.sheet.name)): \(error)")
                }
            }
        }
        let rows = isOwn ? try open() : try CatalogError.naming(opened.file.name, open)
        sources[table] = rows
        return rows
    }

    private func isOwnName(_ table: String) -> Bool {
        if case .json(let lists) = own.contents { lists.names.contains(table) } else { names.contains(table) }
    }

    private func sheet(_ table: String) throws -> SheetFile? {
        let (path, name) = Self.split(table)
        let opened = others[path] ?? own
        guard case .workbook(let workbook) = opened.contents,
            let sheet = workbook.sheets.first(where: { $0.name == (others[path] == nil ? table : name) })
        else { return nil }
        return SheetFile(file: opened.file, workbook: workbook, sheet: sheet, kind: kind)
    }

    private func opened(_ written: String) throws -> Opened {
        if let known = others[written] { return known }
        let path = config.resolve(written)
        let opened = try CatalogError.naming(path) {
            try Self.open(
                TextFile(name: path, store: InputFile(path: path), encoding: config.encoding),
                listings: Mapping.Part(.listings))
        }
        others[written] = opened
        relatedFiles.append(opened.file)
        return opened
    }

    /// `FILE.xlsx#SHEET` is one sheet of a workbook.
    private static func split(_ name: String) -> (path: String, sheet: String?) {
        guard let mark = name.indices.first(where: { name[$0] == "#" && name[..<$0].lowercased().hasSuffix(".xlsx") })
        else { return (name, nil) }
        return (String(name[..<mark]), String(name[mark...].dropFirst()))
    }
}
