/// A CGI response (RFC 3875, section 6).
package struct Reply: Sendable {
    /// The header lines, with the empty line that ends them.
    package var head: [UInt8]
    package var body: [UInt8]

    package init(head: [UInt8], body: [UInt8]) {
        self.head = head
        self.body = body
    }
}

/// Answers one request. It is called on many threads at once.
package typealias Responder = @Sendable (borrowing Parameters) -> Reply
