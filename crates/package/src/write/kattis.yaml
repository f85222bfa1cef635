name: Jailbreak
uuid: UUID_VALUE
author: The jury of BAPC 2013
source: Benelux Algorithm Programming Contest 2013, problem J
license: unknown
SCORING_KEYS_VALUE
limits:
  time_multiplier: 1
  memory: MEGABYTES_VALUE
