/// RFC 4648's URL-safe alphabet, without padding.
enum Base64URL {
    private static let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_".utf8)

    static func encode(_ bytes: [UInt8]) -> String {
        String(
            decoding: regroup(bytes + [0], from: 8, to: 6).prefix((bytes.count * 8 + 5) / 6).map { alphabet[Int($0)] },
            as: UTF8.self)
    }

    /// Nil unless `text` is exactly what `encode` gives for some bytes.
    static func decode(_ text: String) -> [UInt8]? {
        let bytes = regroup(text.utf8.map { UInt8(alphabet.firstIndex(of: $0) ?? 0) }, from: 6, to: 8)
        return encode(bytes) == text ? bytes : nil
    }

    private static func regroup(_ groups: [UInt8], from width: Int, to newWidth: Int) -> [UInt8] {
        var result = [UInt8]()
        var pending = 0
        var bitCount = 0
        result.reserveCapacity(groups.count * width / newWidth)
        for group in groups {
            pending = (pending << width | Int(group)) & 0xFFFF
            bitCount = bitCount + width
            while bitCount >= newWidth {
                bitCount -= newWidth
                result.append(UInt8((pending >> bitCount) & ((1 << newWidth) - 1)))
            }
        }
        return result
    }
}
