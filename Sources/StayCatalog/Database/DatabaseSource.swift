import StayFormats
import StayModel
import StaySystem

/// The rows of a query as records.
struct DatabaseSource: RecordSource {
    let traits: SourceTraits
    private let database: any Database
    let query: DatabaseQuery
    private let isTracked: Bool
    private let mayUseThreads: Bool

    init(_ database: any Database, _ query: DatabaseQuery, isTracked: Bool, mayUseThreads: Bool = false) {
        self.database = database
        self.mayUseThreads = mayUseThreads
        self.query = query
        self.isTracked = isTracked
        traits = SourceTraits(format: "\(database.engineName), \(query.name)", isTabular: true, hasFixedColumns: true)
    }

    var name: String { query.name }
    var columns: [String] { query.paths }

    func read(_ selection: RowSelection, _ visit: (Row) throws -> Void) throws {
        let names = ByteArena()
        defer { withExtendedLifetime(names) {} }
        let keys = query.paths.map(names.copy)
        var number = 0
        func take(_ record: Value, position: Int) throws {
            number += 1
            try visit(Row(number: number, position: position, record: .success(record)))
        }
        guard mayUseThreads, selection.isAll else { return try forEachRecord(selection, keys: keys, take) }
        try ReadAhead.run(make: RecordBatch.init) { batch, pass in
            try forEachRecord(selection, keys: keys) { record, position in
                batch.append(record, position: position)
                if batch.isFull { batch = try pass(batch) }
            }
        } take: {
            try $0.takeEach(take)
        }
    }

    private func forEachRecord(
        _ selection: RowSelection, keys: [Bytes], _ body: (Value, _ position: Int) throws -> Void
    ) throws {
        let builder = RecordBuilder()
        let parsers = query.columns.map { $0.type == .json ? JSONParser() : nil }
        defer { withExtendedLifetime((builder, parsers)) {} }
        let hasRowNumbers = query.hasRowNumbers
        let flags = query.columns.map { $0.type == .boolean }
        let isOrdinal = query.order == .given && !isTracked
        let hotels = try hotelsOfStrays(in: selection)
        let hotelColumn = query.columns.firstIndex { $0 == query.strays?.hotel }
        let roomColumn = hotels.isEmpty ? nil : query.columns.firstIndex { $0 == query.strays?.room }
        var number = 0
        try database.forEachRow(of: sql(for: selection, withStraysOf: Array(hotels.keys))) { cells in
            guard cells.count == keys.count + (hasRowNumbers ? 1 : 0) else {
                throw FormatError("the columns of \(name) changed while it was being read")
            }
            number += 1
            builder.begin()
            for column in keys.indices {
                if let roomColumn, column == hotelColumn, cells[column].isBlank,
                    let room = ListingID(cells[roomColumn]), let hotel = hotels[room.description]
                {
                    builder.add(keys[column], hotel)
                } else {
                    builder.add(keys[column], cells[column], isFlag: flags[column], parser: parsers[column])
                }
            }
            var position = isOrdinal ? number : 0
            if hasRowNumbers, case .integer(let rowNumber)? = cells.last { position = Int(rowNumber) }
            try body(builder.finish(), position)
        }
    }

    private func hotelsOfStrays(in selection: RowSelection) throws -> [String: ListingID] {
        guard let strays = query.strays else { return [:] }
        return switch selection {
        case .all: try strays.hotels(in: query, among: nil, of: database)
        case .first: [:]
        case .ids(_, let spellings): try strays.hotels(in: query, among: spellings, of: database)
        }
    }

    private func sql(for selection: RowSelection, withStraysOf rooms: [String]) throws(FormatError) -> String {
        switch selection {
        case .all: return query.sql()
        case .first(let count): return query.sql(limit: count)
        case .ids(_, let spellings):
            guard let column = query.idColumn else { throw FormatError("\(name) has no id column") }
            let isNamed = database.condition(column, isOneOf: spellings)
            guard let strays = query.strays, !rooms.isEmpty else { return query.sql(where: isNamed) }
            return query.sql(where: "\(isNamed) OR (\(strays.condition(naming: rooms, in: database)))")
        }
    }
}

extension Cell {
    fileprivate var isBlank: Bool {
        switch self {
        case .null: true
        case .text(let text): text.isEmpty
        default: false
        }
    }
}

extension RecordBuilder {
    fileprivate func add(_ key: Bytes, _ id: ListingID) {
        switch id {
        case .integer(let integer): add(key, integer)
        case .string(let text): add(key, .string, copying: text)
        }
    }

    fileprivate func add(_ key: Bytes, _ cell: Cell, isFlag: Bool, parser: @autoclosure () -> JSONParser?) {
        switch cell {
        case .null: add(key, .null)
        case .boolean(let flag): add(key, flag)
        case .integer(let integer) where isFlag && (integer == 0 || integer == 1): add(key, integer == 1)
        case .integer(let integer): add(key, integer)
        case .real(let real): add(key, real.isFinite ? .number : .string, copying: real.description)
        case .decimal(let text): add(key, JSONParser.isNumber(text) ? .number : .string, text)
        case .text(let text) where isFlag && (text.spells("true") || text.spells("t")): add(key, true)
        case .text(let text) where isFlag && (text.spells("false") || text.spells("f")): add(key, false)
        case .text(let text), .blob(let text):
            if let value = try? parser()?.parse(text) {
                add(key, value)
            } else if case .blob = cell, let uuid = ListingID(uuid: text) {
                add(key, .string, copying: uuid.description)
            } else {
                add(key, unchecked: text)
            }
        }
    }
}

extension ListingID {
    /// The id that a cell holds, as a full reading would give it. Nil if it holds none.
    package init?(_ cell: Cell) {
        let builder = RecordBuilder()
        defer { withExtendedLifetime(builder) {} }
        builder.add(.empty, cell, isFlag: false, parser: nil)
        guard let id = try? builder.finish().children.first(where: { _ in true })?.listingID(isUntyped: false) else {
            return nil
        }
        self = id
    }

    /// GRDB and Core Data keep a UUID as its sixteen bytes.
    fileprivate init?(uuid bytes: Bytes) {
        guard bytes.count == 16, !bytes.allSatisfy({ (0x20..<0x7F).contains($0) }) else { return nil }
        let pairs = bytes.map { String(Int($0) + 0x100, radix: 16).dropFirst() }
        self = .string([0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { pairs[$0].joined() }.joined(separator: "-"))
    }
}
