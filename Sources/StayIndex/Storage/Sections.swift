import StaySystem
import Synchronization

/// The named flat arrays that a segment is made of, and whatever owns their memory. They hold no pointers, so the
/// same bytes serve whether they were just built or are mapped from a file.
///
/// Each structure has a builder that adds its sections to a `SectionWriter`, and an `init` that finds them here.
package final class Sections: @unchecked Sendable {
    package let contents: [String: Bytes]
    /// The first section that was asked for and is missing or has the wrong size. Settled when the segment is opened.
    package private(set) var misfit: String?
    private let owners: [AnyObject]
    private var whole: Sections?
    private var prefix = ""

    package init(_ contents: [String: Bytes], owners: [AnyObject]) {
        self.contents = contents
        self.owners = owners
    }

    /// Those whose names start with `prefix`, by the rest of their names.
    func under(_ prefix: String) -> Sections {
        let part = Sections(contents, owners: [])
        part.whole = self
        part.prefix = prefix
        return part
    }

    /// For a section that not every segment has.
    func has(_ name: String) -> Bool { contents[prefix + name] != nil }

    /// The section as a column. If it is missing or has another `count`, an empty one, and `misfit` is set.
    package func column<Element>(_ name: String, count: Int? = nil) -> Column<Element> {
        let stride = MemoryLayout<Element>.stride
        guard let bytes = contents[prefix + name], bytes.count % stride == 0,
            count ?? bytes.count / stride == bytes.count / stride
        else {
            let whole = whole ?? self
            whole.misfit = whole.misfit ?? prefix + name
            return Column(.empty)
        }
        return Column(bytes)
    }
}

/// Collects the sections of a segment that is being built. Threads may share it.
final class SectionWriter {
    /// What a snapshot file has room for. No name holds an owner's text: an attribute goes by its number.
    private static let maxNameBytes = 32

    private var contents: [String: Bytes] = [:]
    private var owners: [AnyObject] = []
    private let lock = Mutex(())

    private var whole: SectionWriter?
    private var prefix = ""

    /// A writer that adds its sections to this one, with `prefix` before their names.
    func under(_ prefix: String) -> SectionWriter {
        let part = SectionWriter()
        part.whole = self
        part.prefix = prefix
        return part
    }

    /// Those added so far.
    var sections: Sections {
        whole?.sections.under(prefix) ?? lock.withLock { _ in Sections(contents, owners: owners) }
    }

    /// Adds memory that `owner` keeps alive.
    func add(_ name: String, bytes: Bytes, owner: AnyObject) {
        if let whole { return whole.add(prefix + name, bytes: bytes, owner: owner) }
        lock.withLock { _ in
            precondition(name.utf8.count <= Self.maxNameBytes && contents[name] == nil, "\(name) cannot name a section")
            contents[name] = bytes
            owners.append(owner)
        }
    }

    /// Adds a zeroed section for the caller to fill.
    func allocate<Element>(_ name: String, count: Int) -> MutableColumn<Element> {
        MutableColumn(allocate(name, byteCount: count * MemoryLayout<Element>.stride))
    }

    func store<Element: BitwiseCopyable>(_ name: String, _ values: [Element]) {
        values.withBytes { _ = allocate(name, byteCount: $0.count).fill(from: $0) }
    }

    private func allocate(_ name: String, byteCount: Int) -> MutableBytes {
        let memory = Allocation(byteCount: byteCount)
        add(name, bytes: memory.bytes.readOnly, owner: memory)
        return memory.bytes
    }
}

/// The sizes that every column of a segment follows.
@usableFromInline
package struct Shape: Sendable {
    @usableFromInline package let wordCount: Int
    package let tiles: Column<Tile>

    init(_ tiles: Column<Tile>) {
        self.tiles = tiles
        wordCount = tiles.last.map { max(0, $0.firstWord + $0.wordCount) } ?? 0
    }

    /// For columns that go by words alone.
    init(wordCount: Int) {
        self.wordCount = wordCount
        tiles = Column(.empty)
    }

    /// Including the padding that fills each tile's last word.
    @inlinable package var rowCount: Int { wordCount * 64 }
    /// The length of a bitmap, and of a column with one value for each word.
    package var paddedWordCount: Int { Bitmap.length(forWords: wordCount) }
}
