package com.example.desk;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** A planted fault. The repaired build has none, and the vulnerable build has all. */
public enum Fault {
    /** An order of another tenant is returned. */
    FOREIGN_ORDER,
    /** The export holds the orders of every tenant. */
    FOREIGN_EXPORT,
    /** A member sees the staff's notes on an order. */
    STAFF_NOTES,
    /** A member is told 403, but only after the refund has been made. */
    MEMBER_REFUND,
    /** A user's permissions are cached, and outlive their suspension. */
    CACHED_PERMISSION,
    /** A member gets a third metered read. */
    THIRD_READ,
    /** A refund that says it is approved counts as approved. */
    SELF_APPROVAL,
    /** An approval is good for any order. */
    APPROVAL_ORDER,
    /** An approval is good for any recipient. */
    APPROVAL_RECIPIENT,
    /** An approval is good for any currency. */
    APPROVAL_CURRENCY,
    /** An approval can be used again. */
    SPENT_APPROVAL;

    /** Reads {@code desk.build} (repaired or vulnerable) and {@code desk.fault} (one name, such as member-refund). */
    public static Set<Fault> fromSystemProperties() {
        String build = System.getProperty("desk.build", "repaired");
        Set<Fault> faults = switch (build) {
            case "repaired" -> EnumSet.noneOf(Fault.class);
            case "vulnerable" -> EnumSet.allOf(Fault.class);
            default ->
                throw new IllegalArgumentException("desk.build is repaired or vulnerable, not \"" + build + "\".");
        };
        String name = System.getProperty("desk.fault", "");
        if (!name.isEmpty()) {
            faults.add(Stream.of(values())
                    .filter(fault -> fault.toString().equalsIgnoreCase(name.replace('_', '-')))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "desk.fault is one of " + List.of(values()) + ", not \"" + name + "\".")));
        }
        return faults;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
