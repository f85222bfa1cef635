name: NAME_VALUE
uuid: UUID_VALUE
author: CREDITS_VALUE
source: SOURCE_VALUE
license: unknown
SCORING_KEYS_VALUE
VALIDATION_KEYS_VALUE
limits:
  time_multiplier: 1
  memory: MEGABYTES_VALUE
