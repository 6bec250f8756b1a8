// Findings as SARIF 2.1.0, which code-scanning services take.
#pragma once

#include "tool/report/json.h"

json_t *sarif_findings(const struct study *study, const struct review *review);
// Only what is new: findings, and each new entry under a rule such as "new-load".
json_t *sarif_changes(const struct changes *changes);
