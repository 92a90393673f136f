"""The interlocking: tool declarations, the gate, policy, proposals, the audit log and scrubbing."""
