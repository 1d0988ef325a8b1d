import CZlib
import StaySystem

/// Expands a gzip stream of one or more members, checking their checksums.
final class GzipSource: ByteSource {
    static let signature: [UInt8] = [0x1F, 0x8B]

    private let input: ByteWindow
    /// On the heap because zlib keeps a pointer back to it.
    private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    private var isBetweenMembers = false
    private(set) var compressedCount = 0
    private var expandedCount = 0

    init(_ input: ByteWindow) throws(FormatError) {
        self.input = input
        stream.initialize(to: z_stream())
        let gzipOnly = MAX_WBITS + 16
        guard inflateInit2_(stream, gzipOnly, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK else {
            throw FormatError("there is not enough memory to decompress it")
        }
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    func read(into buffer: MutableBytes) throws(FormatError) -> Int {
        while true {
            try input.require(1)
            if isBetweenMembers {
                // Tape tools pad the last member with zeros.
                if input.bytes.isEmpty || input.bytes[0] == 0 { return 0 }
                inflateReset(stream)
            }
            let count = try expand(into: buffer)
            if count > 0 { return count }
        }
    }

    private func expand(into buffer: MutableBytes) throws(FormatError) -> Int {
        let compressed = input.mutableBytes
        stream.pointee.next_in = compressed.unsafeBuffer.baseAddress
        stream.pointee.avail_in = UInt32(compressed.count)
        stream.pointee.next_out = buffer.unsafeBuffer.baseAddress
        stream.pointee.avail_out = UInt32(buffer.count)
        switch inflate(stream, Z_NO_FLUSH) {
        case Z_OK: isBetweenMembers = false
        case Z_STREAM_END: isBetweenMembers = true
        case Z_BUF_ERROR: throw FormatError("the gzip data is cut off")
        default:
            let detail = stream.pointee.msg.map { " (\(String(cString: $0)))" } ?? ""
            throw FormatError("the gzip data is damaged\(detail)")
        }
        let used = compressed.count - Int(stream.pointee.avail_in)
        let count = buffer.count - Int(stream.pointee.avail_out)
        input.consume(used)
        compressedCount += used
        expandedCount += count
        try checkLimits()
        return count
    }

    private func checkLimits() throws(FormatError) {
        guard expandedCount <= FormatLimits.decompressedBytes else {
            throw FormatError("it expands past the limit of \(FormatLimits.decompressedBytes >> 30) GiB")
        }
        guard expandedCount <= max(FormatLimits.unconditionalBytes, compressedCount * FormatLimits.compressionRatio)
        else {
            throw FormatError(
                "it expands past the limit of \(FormatLimits.compressionRatio) times its size; "
                    + "if it is a real file, decompress it first")
        }
    }
}
