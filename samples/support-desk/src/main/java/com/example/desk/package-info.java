/** A support desk for two tenants, with faults that can be switched on. It knows nothing of its checks. */
@NullMarked
package com.example.desk;

import org.jspecify.annotations.NullMarked;
