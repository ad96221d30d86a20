import { MateTrailService } from '@tactica/client';
import { clientOf } from '../../lib/api';

export const trail = clientOf(MateTrailService);
