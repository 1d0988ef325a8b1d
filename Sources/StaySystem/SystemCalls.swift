import Glibc

/// Writes all of `bytes`, through short writes and interruptions. False, with `errno` set, if it could not.
package func writeAll(_ bytes: Bytes, to descriptor: Int32) -> Bool {
    var rest = bytes
    while !rest.isEmpty {
        let written = write(descriptor, rest.unsafeBuffer.baseAddress, rest.count)
        guard written >= 0 || errno == EINTR else { return false }
        rest = rest.part(max(0, written)..<rest.count)
    }
    return true
}

/// Fills the start of `buffer` from `offset`, or else from where the descriptor stands, through interruptions.
/// Returns how many bytes that took; nil, with `errno` set, if it failed.
package func readSome(into buffer: MutableBytes, from descriptor: Int32, at offset: Int? = nil) -> Int? {
    let start = buffer.unsafeBuffer.baseAddress
    while true {
        let count = offset.map { pread(descriptor, start, buffer.count, $0) } ?? read(descriptor, start, buffer.count)
        if count >= 0 { return count }
        if errno != EINTR { return nil }
    }
}

/// What a folder holds, in order, without hidden files. Nil, with `errno` set, if it cannot be listed.
package func fileNames(in folder: String) -> [String]? {
    guard let directory = opendir(folder) else { return nil }
    defer { closedir(directory) }
    var names: [String] = []
    while let entry = readdir(directory), let offset = MemoryLayout<dirent>.offset(of: \.d_name) {
        names.append(String(cString: (UnsafeRawPointer(entry) + offset).assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { !$0.hasPrefix(".") }.sorted()
}

/// Blocks the calling thread, for less than an hour.
package func pause(for duration: Duration) {
    usleep(UInt32(duration / .microseconds(1)))
}
