/// Why a file cannot be read, in words for its owner.
package struct FormatError: Error, Equatable, CustomStringConvertible {
    package let description: String

    package init(_ cause: String, line: Int? = nil) {
        description = line.map { "line \($0): \(cause)" } ?? cause
    }
}
