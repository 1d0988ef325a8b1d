import StaySupport

/// One member of a tagged structure, which is how records and settings are stored so that they can gain fields.
///
/// A member is a varint of its tag × 2, plus 1 if a run of bytes follows. Otherwise a zigzag varint follows.
@usableFromInline
package struct TaggedMember {
    @usableFromInline package let tag: Int
    /// Zero for a run.
    @usableFromInline package let number: Int
    /// Nil for a number.
    @usableFromInline package let run: Bytes?

    @inlinable
    package init(tag: Int, number: Int, run: Bytes?) {
        self.tag = tag
        self.number = number
        self.run = run
    }

    var text: String { run?.string ?? "" }
}

/// The members of a tagged structure, in their stored order.
@usableFromInline
package struct TaggedMembers: Sequence, IteratorProtocol {
    @usableFromInline var reader: ByteReader

    @inlinable
    package init(_ bytes: Bytes) {
        reader = ByteReader(bytes)
    }

    @inlinable @inline(__always)
    package mutating func next() -> TaggedMember? {
        guard !reader.isAtEnd else { return nil }
        let key = reader.number()
        guard key & 1 == 0 else { return TaggedMember(tag: key >> 1, number: 0, run: reader.run()) }
        let zigzag = UInt(bitPattern: reader.number())
        return TaggedMember(tag: key >> 1, number: Int(bitPattern: (zigzag >> 1) ^ (0 &- (zigzag & 1))), run: nil)
    }
}

extension ByteBuffer {
    /// Writes nothing for nil.
    mutating func append(tag: Int, number: Int?) {
        guard let number else { return }
        append(number: tag << 1)
        append(number: (number &<< 1) ^ (number >> 63))
    }

    @inline(__always)
    mutating func append(tag: Int, run: Bytes) {
        append(number: tag << 1 | 1)
        append(run: run)
    }

    mutating func append(_ member: TaggedMember) {
        if let run = member.run {
            append(tag: member.tag, run: run)
        } else {
            append(tag: member.tag, number: member.number)
        }
    }

    mutating func append(tag: Int, text: String?) {
        text?.withBytes { append(tag: tag, run: $0) }
    }

    /// Writes a tagged structure as one member of another.
    mutating func append(tag: Int, nesting write: (inout ByteBuffer) -> Void) {
        var inner = ByteBuffer()
        write(&inner)
        inner.withBytes { append(tag: tag, run: $0) }
    }
}
