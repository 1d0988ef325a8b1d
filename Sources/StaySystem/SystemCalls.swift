import Glibc
import StayCLinux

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

/// Takes a lock that lasts until `descriptor` is closed, or its process ends. False only if another holds it.
///
/// It covers the first byte alone, which leaves SQLite's locks free on every file system.
func claimFile(_ descriptor: Int32) -> Bool {
    let lockOpenFile: Int32 = 37  // F_OFD_SETLK
    var lock = flock(l_type: Int16(F_WRLCK), l_whence: Int16(SEEK_SET), l_start: 0, l_len: 1, l_pid: 0)
    return fcntl(descriptor, lockOpenFile, &lock) == 0 || (errno != EAGAIN && errno != EACCES)
}

/// Gives back to the system what the allocator holds but no longer uses. It can take tens of milliseconds.
package func returnFreedMemory() { malloc_trim(0) }

/// Keeps the allocator from learning, after one large load, to hold on to tens of megabytes for each thread.
package func limitAllocatorSlack() {
    mallopt(M_MMAP_THRESHOLD, 2 << 20)
    mallopt(M_TRIM_THRESHOLD, 4 << 20)
}

/// An environment variable's value. An empty one counts as unset, as it does in most unit and compose files.
package func environmentValue(_ name: String) -> String? {
    guard let value = getenv(name), value.pointee != 0 else { return nil }
    return String(cString: value)
}

package func environmentNames() -> [String] {
    sequence(first: environ) { $0 + 1 }.lazy.map(\.pointee).prefix { $0 != nil }.compactMap { entry in
        entry.map { String(String(cString: $0).prefix { $0 != "=" }) }
    }
}

/// Lets other threads go first. On Linux this lowers only the calling thread, and those that it starts.
package func lowerThreadPriority(to niceness: Int32) {
    setpriority(__priority_which_t(PRIO_PROCESS.rawValue), 0, niceness)
}

/// Blocks the calling thread, for less than an hour.
package func pause(for duration: Duration) {
    usleep(UInt32(duration / .microseconds(1)))
}

/// A C library that is loaded when first needed, so that no other start pays for it. It is never unloaded.
package struct SharedLibrary<Failure: Error> {
    private let handle: UnsafeMutableRawPointer
    private let name: String
    private let failure: (String) -> Failure

    /// - Parameter advice: The message if the library is missing.
    package init(_ name: String, advice: String, failure: @escaping (String) -> Failure) throws(Failure) {
        guard let handle = dlopen(name, RTLD_NOW | RTLD_LOCAL) else { throw failure(advice) }
        self.handle = handle
        self.name = name
        self.failure = failure
    }

    /// - Precondition: `Function` is the C function's own type.
    package func find<Function>(_ symbol: String) throws(Failure) -> Function {
        guard let address = dlsym(handle, symbol) else { throw failure("\(name) lacks \(symbol)") }
        return unsafeBitCast(address, to: Function.self)
    }
}

/// iconv, from one encoding to UTF-8.
package final class Iconv {
    private let handle: iconv_t

    /// Nil for a name that the C library does not know.
    package init?(from encoding: String) {
        // To iconv, no name is the locale's encoding, and a slash starts options that drop what is not valid.
        guard !encoding.isEmpty, !encoding.contains("/"), let handle = iconv_open("UTF-8", encoding),
            Int(bitPattern: handle) != -1
        else { return nil }
        self.handle = handle
    }

    deinit { iconv_close(handle) }

    /// Converts as far as `input` is whole and valid, and `output` has room. Empty input ends the text.
    package func convert(_ input: Bytes, into output: MutableBytes) -> (read: Int, written: Int) {
        var source = UnsafeMutableRawPointer(mutating: input.unsafeBuffer.baseAddress)?.assumingMemoryBound(
            to: CChar.self)
        var target = UnsafeMutableRawPointer(output.unsafeBuffer.baseAddress)?.assumingMemoryBound(to: CChar.self)
        var (unread, room) = (input.count, output.count)
        if input.isEmpty { source = nil }
        iconv(handle, &source, &unread, &target, &room)
        return (input.count - unread, output.count - room)
    }
}
