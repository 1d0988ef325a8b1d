/// Why a catalog could not be made, in words for the person who asked.
package struct ImportError: Error, CustomStringConvertible {
    package let description: String

    init(_ description: String) {
        self.description = description
    }
}
