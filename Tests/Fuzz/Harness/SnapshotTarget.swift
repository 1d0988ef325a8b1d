import StaySupport

@testable import StaySnapshots

/// Damages a real snapshot, since random bytes would never get past its checksums. The input is a byte that says how
/// much to cut off the end, then edits of three bytes each: an offset and a value.
enum SnapshotTarget {
    private static let original: [UInt8] = {
        var file: [UInt8] = []
        SnapshotFormat.write(ServerTargets.sample) { file += $0 }
        return file
    }()

    static func run(_ input: [UInt8]) {
        _ = opens(input, verifying: true)
        var file = Array(original.dropLast(max(0, Int(input.first ?? 0) - 200) * 7))
        for edit in stride(from: 1, to: input.count - 2, by: 3) {
            file[(Int(input[edit]) | Int(input[edit + 1]) << 8) % file.count] = input[edit + 2]
        }
        precondition(opens(file, verifying: true) == (file == original), "damage went unnoticed")
        // With the header's checksum mended and no other checked, opening must still stay within the file.
        _ = opens(mended(file), verifying: false)
    }

    private static func opens(_ file: [UInt8], verifying: Bool) -> Bool {
        file.withBytes {
            (try? SnapshotFormat.read($0, owner: ServerTargets.sample, verifying: verifying).opened()) != nil
        }
    }

    private static func mended(_ damaged: [UInt8]) -> [UInt8] {
        let entryLength = 48
        var header = damaged.withBytes { $0.load(SnapshotFormat.Header.self) }
        header.fileLength = damaged.count
        header.checksum = 0
        let rest = damaged.dropFirst(SnapshotFormat.headerLength)
        let table = Array(rest.prefix(Int(header.sectionCount) * entryLength))
        header.checksum = Hashing.hash(table, seed: withBytes(of: header) { Hashing.hash($0) })
        let file = withBytes(of: header, \.array) + rest
        if damaged == original { precondition(file == original, "the header's layout has changed") }
        return file
    }
}
