import StaySystem

/// One file of a zip archive, which must have the size and the checksum that the directory gives.
final class ZipEntrySource: ByteSource {
    private let content: any ByteSource
    private let entry: ZipArchive.Entry
    private var count = 0
    private var checksum = CRC32()

    /// - Parameter stored: The archive, from the start of the file's data.
    init(_ stored: any ByteSource, entry: ZipArchive.Entry) throws(FormatError) {
        self.entry = entry
        content = entry.isDeflated ? try InflatingSource(ByteWindow(stored), container: .zip) : stored
    }

    func read(into buffer: MutableBytes) throws(FormatError) -> Int {
        guard count < entry.size else {
            guard checksum.value == entry.checksum else { throw ZipArchive.damaged }
            return 0
        }
        let added = try content.read(into: buffer.part(0..<min(buffer.count, entry.size - count)))
        guard added > 0 else { throw ZipArchive.damaged }
        checksum.add(buffer.readOnly.part(0..<added))
        count += added
        return added
    }
}
