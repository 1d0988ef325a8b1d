import StayCSimdJSON
import StaySystem

/// A value of a record, from JSON, a table or a database alike. It is a view that lasts until its reader moves on.
@usableFromInline
package struct Value: BitwiseCopyable {
    @usableFromInline package typealias Kind = CSimdJSONKind

    @usableFromInline let node: UnsafePointer<CSimdJSONNode>

    @inlinable init(_ node: UnsafePointer<CSimdJSONNode>) { self.node = node }

    @inlinable package var kind: Kind { node.pointee.kind }

    /// Its name in the object that holds it.
    @inlinable package var key: Bytes { Bytes(unsafeStart: node.pointee.key, count: Int(node.pointee.keyLength)) }

    /// A string's valid UTF-8, or a number, `true` or `false` as JSON spells it.
    @inlinable package var text: Bytes { Bytes(unsafeStart: node.pointee.text, count: Int(node.pointee.textLength)) }

    @inlinable package var isContainer: Bool { kind == .array || kind == .object }

    /// The elements of an array or the members of an object; nothing for any other value.
    @inlinable package var children: Children {
        Children(position: node + 1, end: node + (isContainer ? Int(node.pointee.extent) : 1))
    }

    /// The first member with exactly this name. O(members).
    package subscript(name: String) -> Value? {
        kind == .object ? children.first { $0.key.elementsEqual(name.utf8) } : nil
    }

    @usableFromInline
    package struct Children: Sequence, IteratorProtocol {
        @usableFromInline var position: UnsafePointer<CSimdJSONNode>
        @usableFromInline let end: UnsafePointer<CSimdJSONNode>

        @inlinable init(position: UnsafePointer<CSimdJSONNode>, end: UnsafePointer<CSimdJSONNode>) {
            self.position = position
            self.end = end
        }

        @inlinable package mutating func next() -> Value? {
            guard position < end else { return nil }
            defer { position += Int(position.pointee.extent) }
            return Value(position)
        }
    }
}
