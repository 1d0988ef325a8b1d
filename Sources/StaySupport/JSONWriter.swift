import StayModel
import StaySystem

/// Writes compact JSON as it goes, and places the commas itself.
///
///     json.object { json in
///         json.field("page", 1)
///         json.key("tags")
///         json.array(of: tags) { json, tag in json.value(tag) }
///     }
@usableFromInline
package struct JSONWriter: ~Copyable {
    @usableFromInline package var buffer: ByteBuffer
    @usableFromInline var needsComma = false

    package init(capacity: Int = 256) {
        buffer = ByteBuffer(capacity: capacity)
    }

    /// The JSON that `body` writes.
    package static func bytes(capacity: Int = 256, _ body: (inout JSONWriter) throws -> Void) rethrows -> [UInt8] {
        var json = JSONWriter(capacity: capacity)
        try body(&json)
        return json.buffer.bytes
    }

    /// Starts another document in the same memory.
    @inlinable
    package mutating func reset() {
        buffer.removeAll()
        needsComma = false
    }

    @inlinable @inline(__always)
    package mutating func object(_ members: (inout JSONWriter) throws -> Void) rethrows {
        open(UInt8(ascii: "{"))
        try members(&self)
        close(UInt8(ascii: "}"))
    }

    @inlinable @inline(__always)
    package mutating func array(_ elements: (inout JSONWriter) throws -> Void) rethrows {
        open(UInt8(ascii: "["))
        try elements(&self)
        close(UInt8(ascii: "]"))
    }

    @inlinable @inline(__always)
    package mutating func array<Elements: Sequence>(
        of elements: Elements, _ write: (inout JSONWriter, Elements.Element) throws -> Void
    ) rethrows {
        try array { json in for element in elements { try write(&json, element) } }
    }

    /// A name from the source code, which needs no escaping.
    @inlinable @inline(__always)
    package mutating func key(_ name: StaticString) {
        separate()
        buffer.append(key: name)
        needsComma = false
    }

    /// What `key(text:)` once wrote.
    @inlinable @inline(__always)
    package mutating func key(written: Bytes) {
        raw(written)
        needsComma = false
    }

    package mutating func key(text name: String) {
        value(name)
        buffer.append(UInt8(ascii: ":"))
        needsComma = false
    }

    @inlinable @inline(__always)
    package mutating func value(_ value: some JSONValue) {
        separate()
        value.append(to: &buffer)
    }

    /// Writes a member, or nothing if `value` is nil.
    @inlinable @inline(__always)
    package mutating func field(_ name: StaticString, _ value: (some JSONValue)?) {
        guard let value else { return }
        key(name)
        self.value(value)
    }

    @inlinable
    package mutating func field(_ name: StaticString, orNull value: (some JSONValue)?) {
        key(name)
        if let value { self.value(value) } else { null() }
    }

    @usableFromInline
    package mutating func null() {
        separate()
        buffer.append(ascii: "null")
    }

    /// Copies a value, or a run of members, that is already valid JSON. Empty bytes write nothing.
    @inlinable @inline(__always)
    package mutating func raw(_ json: Bytes) {
        guard !json.isEmpty else { return }
        separate()
        buffer.append(contentsOf: json)
    }

    package mutating func raw(_ json: [UInt8]) {
        json.withBytes { raw($0) }
    }

    @inlinable @inline(__always)
    mutating func separate() {
        if needsComma { buffer.append(UInt8(ascii: ",")) }
        needsComma = true
    }

    @inlinable @inline(__always)
    mutating func open(_ byte: UInt8) {
        separate()
        buffer.append(byte)
        needsComma = false
    }

    @inlinable @inline(__always)
    mutating func close(_ byte: UInt8) {
        buffer.append(byte)
        needsComma = true
    }
}
