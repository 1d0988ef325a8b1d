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
