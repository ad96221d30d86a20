import { createClient } from '@connectrpc/connect';
import { AccountService } from './gen/tactica/v1/account_pb.js';
import { CoachService } from './gen/tactica/v1/coach_pb.js';
import { MateTrailService } from './gen/tactica/v1/mate_trail_pb.js';
import { PlacementService } from './gen/tactica/v1/placement_pb.js';
import { RunService } from './gen/tactica/v1/run_pb.js';
import { SetService } from './gen/tactica/v1/set_pb.js';
import { TrainingService } from './gen/tactica/v1/training_pb.js';
import { createTransport, type Options } from './transport.js';

/** A client of each service, with one token between them. */
export function createTactica(options: Options) {
  const transport = createTransport(options);
  return {
    accounts: createClient(AccountService, transport),
    training: createClient(TrainingService, transport),
    runs: createClient(RunService, transport),
    sets: createClient(SetService, transport),
    coach: createClient(CoachService, transport),
    placement: createClient(PlacementService, transport),
    mateTrail: createClient(MateTrailService, transport),
  };
}

export type Tactica = ReturnType<typeof createTactica>;
