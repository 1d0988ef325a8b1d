import StaySystem

/// Some files as they were at one moment.
struct FileStates: Sendable {
    private var states: [(path: String, stamp: String)] = []
    /// Whether any later change to one of them is sure to show.
    private(set) var areSettled = true

    /// - Parameter reading: When their reading began or will begin, by `FileStamp.now`.
    mutating func add(_ paths: [String], readFrom reading: Duration) {
        let folder = paths.allSatisfy { $0.hasPrefix("/") } ? "" : resolvedPath(".") + "/"
        for path in paths.map({ $0.hasPrefix("/") ? $0 : folder + $0 }) {
            let stamp = Self.stamp(path)
            states.append((path, stamp?.text ?? ""))
            let isSettled = stamp.map { $0.changeTime + Self.rest(of: path, changedAt: $0.changeTime) < reading }
            areSettled = areSettled && isSettled ?? Self.isWriteAheadLog(path)
        }
    }

    /// The first that is no longer as it was.
    var changedPath: String? { states.first { Self.stamp($0.path)?.text ?? "" != $0.stamp }?.path }

    var areCurrent: Bool { areSettled && changedPath == nil }

    var isGone: Bool { states.allSatisfy { FileStamp($0.path) == nil } }

    /// SQLite shows a commit only once it has flushed it, and some file systems keep no fractions of a second.
    private static func rest(of path: String, changedAt time: Duration) -> Duration {
        isWriteAheadLog(path) ? .seconds(10) : time.components.attoseconds == 0 ? .seconds(2) : .zero
    }

    /// Any reader of a database may make an empty log, or delete one.
    private static func stamp(_ path: String) -> FileStamp? {
        FileStamp(path).flatMap { $0.size == 0 && isWriteAheadLog(path) ? nil : $0 }
    }

    private static func isWriteAheadLog(_ path: String) -> Bool { path.hasSuffix("-wal") }
}

extension FileStates {
    func write(to buffer: inout ByteBuffer) {
        buffer.append(list: states) { buffer, state in
            for text in [state.path, state.stamp] { buffer.append(string: text) }
        }
        buffer.append(number: areSettled ? 1 : 0)
    }

    init(from reader: inout ByteReader) {
        states = reader.list { ($0.string(), $0.string()) }
        areSettled = reader.number() == 1
    }
}
