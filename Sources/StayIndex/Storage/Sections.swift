/// The named flat arrays that a segment is made of. They hold no pointers, so the same bytes serve whether they were
/// just built or are mapped from a file.
///
/// Each structure has a `build(into:)` that adds its sections and an `init` that finds them again.
final class Sections: @unchecked Sendable {
    private(set) var contents: [String: UnsafeMutableRawBufferPointer] = [:]
    /// The first section that was asked for and is missing or has the wrong size.
    private(set) var misfit: String?
    private var owners: [AnyObject] = []

    /// Adds memory that `owner` keeps alive.
    func add(_ name: String, bytes: UnsafeRawBufferPointer, owner: AnyObject) {
        contents[name] = UnsafeMutableRawBufferPointer(mutating: bytes)
        owners.append(owner)
    }

    /// Adds a zeroed section for the caller to fill.
    func allocate<Element>(_ name: String, count: Int) -> Column<Element> {
        let memory = Allocation(byteCount: count * MemoryLayout<Element>.stride)
        add(name, bytes: UnsafeRawBufferPointer(memory.bytes), owner: memory)
        return Column(memory.bytes)
    }

    func store<Element: BitwiseCopyable>(_ name: String, _ values: [Element]) {
        let column: Column<Element> = allocate(name, count: values.count)
        values.withUnsafeBytes { UnsafeMutableRawBufferPointer(mutating: column.bytes).copyMemory(from: $0) }
    }

    /// The section as a column. If it is missing or has another `count`, an empty one, and `misfit` is set.
    func column<Element>(_ name: String, count: Int? = nil) -> Column<Element> {
        let stride = MemoryLayout<Element>.stride
        guard let bytes = contents[name], bytes.count % stride == 0,
            count ?? bytes.count / stride == bytes.count / stride
        else {
            misfit = misfit ?? name
            return Column(UnsafeMutableRawBufferPointer(start: nil, count: 0))
        }
        return Column(bytes)
    }
}

/// The sizes that every column of a segment follows.
@usableFromInline
package struct Shape: Sendable {
    @usableFromInline package let wordCount: Int
    package let tiles: Column<Tile>

    /// Including the padding that fills each tile's last word.
    @inlinable package var rowCount: Int { wordCount * 64 }
    /// The length of a bitmap, and of a column with one value for each word.
    package var paddedWordCount: Int { Bitmap.length(forWords: wordCount) }
}
