import StayFormats
import StaySystem

/// A file of JSON, of delimited text or of sheets, with the checks that every reading of it needs.
final class TextFile {
    let name: String
    let store: any ByteStore
    let isWorthReadingAhead: Bool
    private let encoding: String?

    /// - Parameter mayUseThreads: False beside a catalog in service, whose searches need the processors.
    init(name: String, store: any ByteStore, encoding: String?, mayUseThreads: Bool = false) {
        self.name = name
        self.store = store
        self.encoding = encoding
        isWorthReadingAhead = mayUseThreads && store.size > 4 << 20
    }

    /// Tells the format from how the text starts.
    func isJSON() throws -> Bool {
        var start: [UInt8] = []
        let source = try TextSource(store, encoding: encoding)
        var chunk = [UInt8](repeating: 0, count: 4096)
        while start.count < 64 {
            let count = try chunk.withMutableBytes { try source.read(into: $0) }
            if count == 0 { break }
            start += chunk[..<count].filter { !$0.isSpace && $0 != 0x1E }
        }
        guard let first = start.first else { throw FormatError("it is empty") }
        if first == UInt8(ascii: "<") { throw FormatError("it is HTML or XML, not JSON, CSV or SQLite") }
        if start.starts(with: "BEGIN:VCALENDAR".utf8) {
            throw FormatError("it is an iCal feed; give it beside a catalog, with --feeds or the config's \"feeds\"")
        }
        let opening = String(decoding: start.prefix(24), as: UTF8.self).uppercased()
        if [
            "--MYSQL", "--PHPMYADMIN", "----POSTGRES", "--MARIADB", "/*!", "CREATETABLE", "CREATEDATABASE", "DROPTABLE",
            "INSERTINTO", "PRAGMA", "BEGINTRANSACTION;",
        ].contains(where: opening.hasPrefix) {
            throw FormatError("it is a SQL dump; load it into SQLite, PostgreSQL or MySQL, and give that database")
        }
        if start.starts(with: "//".utf8) || start.starts(with: "/*".utf8) {
            throw FormatError("it starts with a comment, which JSON does not allow")
        }
        if start.starts(with: "```".utf8) {
            throw FormatError("it is wrapped in a Markdown fence; remove the ``` lines")
        }
        // SQL Server writes column names as [id].
        let isBracketedName = start.count > 1 && start[1].isLetter && !start.starts(with: "[null".utf8)
        return first == UInt8(ascii: "{") || (first == UInt8(ascii: "[") && !isBracketedName)
    }

    func outline(keeping isKept: (String) -> Bool) throws -> JSONOutline {
        try JSONOutline(store, encoding: encoding, keeping: isKept)
    }

    func read(_ body: (TextSource) throws -> Void) throws {
        let source = try TextSource(store, encoding: encoding)
        try checkingUnchanged { try body(source) }
    }

    /// A file that is written to during `reading` is refused for that, whatever else seemed wrong with it.
    func checkingUnchanged<Value>(_ reading: () throws -> Value) throws -> Value {
        let outcome = Result { try reading() }
        guard (store as? InputFile)?.hasChanged != true else { throw FormatError("it changed while it was being read") }
        return try outcome.get()
    }
}
