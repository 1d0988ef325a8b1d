import StaySystem

/// The encodings that editors and spreadsheets save text in.
enum TextEncoding: Equatable {
    /// UTF-8, with Windows-1252 for any byte that is not part of a UTF-8 sequence.
    case eightBit
    /// UTF-16 or UTF-32, by the `width` of a code unit in bytes.
    case wide(width: Int, isBigEndian: Bool)

    /// Tells the encoding from a byte-order mark, or else from where the zero bytes of ASCII characters fall.
    init(start: Bytes) {
        let head = Array(start.prefix(4))
        let zeros = head.map { $0 == 0 }
        if head == [0xFF, 0xFE, 0, 0] || zeros == [false, true, true, true] {
            self = .wide(width: 4, isBigEndian: false)
        } else if head == [0, 0, 0xFE, 0xFF] || zeros == [true, true, true, false] {
            self = .wide(width: 4, isBigEndian: true)
        } else if head.starts(with: [0xFF, 0xFE]) || zeros == [false, true, false, true] {
            self = .wide(width: 2, isBigEndian: false)
        } else if head.starts(with: [0xFE, 0xFF]) || zeros == [true, false, true, false] {
            self = .wide(width: 2, isBigEndian: true)
        } else {
            self = .eightBit
        }
    }

    /// How many bytes at the start of `bytes` can be passed on as they are, found at SIMD speed. It may be too few.
    func unchangedCount(of bytes: Bytes) -> Int {
        guard self == .eightBit else { return 0 }
        var end = bytes.count
        while end > 0, bytes[end - 1] >= 0x80 { end -= 1 }
        return bytes.part(0..<end).isUTF8 ? end : 0
    }

    /// The character at the start of `bytes` and its length, or nil if there is no valid one.
    func firstScalar(of bytes: Bytes) -> (Unicode.Scalar, length: Int)? {
        guard case .wide(let width, let isBigEndian) = self else {
            var parser = UTF8.ForwardParser()
            var rest = bytes.makeIterator()
            guard case .valid(let sequence) = parser.parseScalar(from: &rest) else { return nil }
            return (UTF8.decode(sequence), sequence.count)
        }
        func unit(_ index: Int) -> UInt32? {
            guard (index + 1) * width <= bytes.count else { return nil }
            return (0..<width).reduce(0) {
                $0 << 8 | UInt32(bytes[index * width + (isBigEndian ? $1 : width - 1 - $1)])
            }
        }
        guard let first = unit(0) else { return nil }
        if width == 2, (0xD800..<0xDC00).contains(first), let second = unit(1), (0xDC00..<0xE000).contains(second) {
            return Unicode.Scalar(0x10000 + (first & 0x3FF) << 10 + second & 0x3FF).map { ($0, 4) }
        }
        return Unicode.Scalar(first).map { ($0, width) }
    }

    /// What a byte from 0x80 up means in Windows-1252, which leaves five of them undefined.
    static func windows1252(_ byte: UInt8) -> Unicode.Scalar? {
        let scalar = byte < 0xA0 ? windowsExtras[Int(byte - 0x80)] : Unicode.Scalar(byte)
        return scalar == "?" ? nil : scalar
    }

    private static let windowsExtras = Array("€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ".unicodeScalars)
}
