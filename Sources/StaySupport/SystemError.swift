import Glibc

/// A failed system call, described as "cannot open a.json: No such file or directory".
package struct SystemError: Error, CustomStringConvertible {
    /// What was being done, to follow "cannot".
    package let action: String
    package let code: Int32

    /// - Parameter action: Evaluated after `errno` is read, since building a string may change it.
    package init(_ action: @autoclosure () -> String, code: Int32 = errno) {
        self.code = code
        self.action = action()
    }

    package var description: String { "cannot \(action): \(String(cString: strerror(code)))" }
}

/// Writes all of `bytes`, through short writes and interruptions. False, with `errno` set, if it could not.
package func writeAll(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32) -> Bool {
    var rest = bytes
    while !rest.isEmpty {
        let written = write(descriptor, rest.baseAddress, rest.count)
        guard written >= 0 || errno == EINTR else { return false }
        rest = UnsafeRawBufferPointer(rebasing: rest.dropFirst(max(0, written)))
    }
    return true
}
