import StayCSimdJSON
import StaySystem

/// Assembles a row of a table into a `Value`, so that every source is decoded by the same code. Once it has grown to
/// the size of a row it no longer allocates.
package final class RecordBuilder {
    private var nodes = UnsafeMutableBufferPointer<CSimdJSONNode>.allocate(capacity: 64)
    private var count = 1
    private let scratch = ByteArena()

    package init() {}

    deinit { nodes.deallocate() }

    /// Starts an object, and ends the life of the last one.
    package func begin() {
        count = 1
        scratch.reset()
    }

    /// Adds a scalar. Neither `key` nor `text` is copied.
    package func add(_ key: Bytes, _ kind: Value.Kind, _ text: Bytes = .empty) {
        reserve(1)
        nodes[count] = CSimdJSONNode(
            key: key.unsafeBuffer.baseAddress, text: text.unsafeBuffer.baseAddress, keyLength: UInt32(key.count),
            textLength: UInt32(text.count),
            extent: 1, kind: kind)
        count += 1
    }

    package func add(_ key: Bytes, _ flag: Bool) {
        add(key, flag ? .true : .false, Bytes(literal: flag ? "true" : "false"))
    }

    /// Adds text that may not be valid UTF-8, repairing it.
    package func add(_ key: Bytes, unchecked text: Bytes) {
        add(key, .string, text.isUTF8 ? text : scratch.copy(text.string))
    }

    package func add(_ key: Bytes, _ kind: Value.Kind, copying text: String) { add(key, kind, scratch.copy(text)) }

    package func add(_ key: Bytes, _ integer: Int64) {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 20) { digits in
            var rest = integer.magnitude
            var start = digits.count
            repeat {
                start -= 1
                digits[start] = UInt8(ascii: "0") + UInt8(rest % 10)
                rest /= 10
            } while rest > 0
            if integer < 0 {
                start -= 1
                digits[start] = UInt8(ascii: "-")
            }
            add(key, .number, scratch.copy(Bytes(unsafe: UnsafeBufferPointer(rebasing: digits[start...]))))
        }
    }

    /// Adds a value of another record under a new name. Its text is not copied.
    package func add(_ key: Bytes, _ value: Value) {
        let extent = Int(value.node.pointee.extent)
        reserve(extent)
        _ = nodes[count...].initialize(fromContentsOf: UnsafeBufferPointer(start: value.node, count: extent))
        nodes[count].key = key.unsafeBuffer.baseAddress
        nodes[count].keyLength = UInt32(key.count)
        count += extent
    }

    package func finish() -> Value {
        nodes[0] = CSimdJSONNode(key: nil, text: nil, keyLength: 0, textLength: 0, extent: UInt32(count), kind: .object)
        guard let first = nodes.baseAddress else { preconditionFailure("the buffer is never empty") }
        return Value(first)
    }

    @inline(__always)
    private func reserve(_ extra: Int) {
        if count &+ extra > nodes.count { grow(by: extra) }
    }

    private func grow(by extra: Int) {
        let larger = UnsafeMutableBufferPointer<CSimdJSONNode>.allocate(capacity: 2 * (count + extra))
        _ = larger.moveInitialize(fromContentsOf: nodes[..<count])
        nodes.deallocate()
        nodes = larger
    }
}

/// Copies of records, which outlast what they were read from. The names of their own members are not copied.
package final class RecordBatch {
    private var nodes = GrowingColumn<CSimdJSONNode>()
    private var places = GrowingColumn<(node: Int, position: Int)>()
    private var texts = ByteArena()
    private var textBytes = 0

    package init() {}

    package var isFull: Bool { nodes.count >= 4_096 || textBytes >= 128 << 10 }

    package func append(_ record: Value, position: Int) {
        let texts = texts
        @inline(__always)
        func kept(_ start: UnsafePointer<UInt8>?, _ length: UInt32) -> UnsafePointer<UInt8>? {
            guard length > 0 else { return nil }
            textBytes &+= Int(length)
            return texts.copy(Bytes(unsafeStart: start, count: Int(length))).unsafeBuffer.baseAddress
        }
        places.append((nodes.count, position))
        nodes.append(record.node.pointee)
        var nextMember = 1
        for place in 1..<Int(record.node.pointee.extent) {
            var node = record.node[place]
            if place == nextMember { nextMember += Int(node.extent) } else { node.key = kept(node.key, node.keyLength) }
            node.text = kept(node.text, node.textLength)
            nodes.append(node)
        }
    }

    /// Leaves it empty.
    package func takeEach(_ body: (Value, _ position: Int) throws -> Void) rethrows {
        for place in places.all.readOnly { try body(Value(nodes.all.readOnly.base + place.node), place.position) }
        nodes.removeAll()
        places.removeAll()
        if textBytes > 1 << 20 { texts = ByteArena() } else { texts.reset() }
        textBytes = 0
    }
}
